package changelog

import (
	"cmp"
	"math"
	"slices"
)

// Build returns a release in which each merge has either notes or one
// omission. It fills in Notes, Omitted, Undecided, CVEs and AuthorNames; the
// other fields do not come from pull requests, and are the caller's to set.
func Build(in Input, conventions Conventions) Release {
	conventions = conventions.OrDefault()
	edits := resolveCommits(in.Edits, in.Merges)
	rd := newReader(in, edits, conventions)

	// readings[i] belongs to in.Merges[i]. Each step may take notes out of it.
	readings := rd.readAll(in.Merges)
	undecided := rd.cancelReverts(in.Merges, readings)
	rd.mergeEntries(in.Merges, readings)
	in.applyFilters(readings, conventions.Labels)
	rd.dropDuplicates(readings)
	rd.markOrDropShipped(readings, in.Shipped)

	return Release{
		Notes:       publishedNotes(in.Merges, readings, conventions),
		Omitted:     omissions(in.Merges, readings),
		Undecided:   undecided,
		AuthorNames: conventions.authorNames(in.Merges),
		CVEs:        vulnerabilities(edits, in.Merges),
	}
}

// publishedNotes returns the notes that are left, sorted by pull request.
func publishedNotes(merges []Merge, readings []reading, conventions Conventions) []Note {
	var notes []Note
	for i, merge := range merges {
		for _, note := range readings[i].notes {
			note.Commit = merge.Commit
			note.Landing = conventions.landing(merge, i, note)
			if !slices.Contains(note.Kinds, note.Kind) {
				note.Kind = conventions.leadingKind(note.Kinds)
			}
			notes = append(notes, note)
		}
	}
	slices.SortStableFunc(notes, func(a, b Note) int { return comparePRs(a.PR, b.PR) })
	return notes
}

// comparePRs puts zero, which stands for a commit, last.
func comparePRs(a, b int) int { return cmp.Compare(cmp.Or(a, math.MaxInt), cmp.Or(b, math.MaxInt)) }

// omissions accounts for each merge that has no note left, sorted by pull request.
func omissions(merges []Merge, readings []reading) []Omission {
	var omitted []Omission
	for i, merge := range merges {
		r := &readings[i]
		if len(r.notes) > 0 {
			continue
		}
		if merge.Ref().Commit != "" && r.isOpen() {
			r.omit(ReasonNoPR, "no pull request is known for this commit")
		}
		omitted = append(omitted, Omission{
			PR:     merge.Number,
			Commit: merge.Commit,
			Title:  merge.Title,
			Reason: r.reason,
			Detail: r.detail,

			IsBreaking: r.isBreaking,
		})
	}
	slices.SortStableFunc(omitted, func(a, b Omission) int { return comparePRs(a.PR, b.PR) })
	return omitted
}
