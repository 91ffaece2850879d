package changelog

import (
	"slices"

	"github.com/gatelog/gatelog/internal/text/english"
)

// dropDuplicates keeps one entry for a change that landed more than once,
// preferring the original.
func (rd *reader) dropDuplicates(readings []reading) {
	// listedUnder maps an original to the pull request whose entry lists its change.
	listedUnder := map[int]int{}
	for _, r := range readings {
		if len(r.notes) > 0 && r.blank.BackportOf == nil {
			listedUnder[r.blank.PR] = r.blank.PR
		}
	}
	for i, r := range readings {
		if len(r.notes) > 0 && r.blank.BackportOf != nil {
			rd.dropListed(&readings[i], listedUnder)
		}
	}
}

// dropListed drops each note of a backport whose changes are all listed under
// other pull requests. It adds the changes of the remaining notes to listedUnder.
func (rd *reader) dropListed(backport *reading, listedUnder map[int]int) {
	var kept []Note
	var listers []int
	for _, note := range backport.notes {
		roots := rd.roots(note)
		isNew := len(roots) == 0
		for _, root := range roots {
			if lister, ok := listedUnder[root]; ok && lister != note.PR {
				listers = append(listers, lister)
				continue
			}
			listedUnder[root] = note.PR
			isNew = true
		}
		if isNew {
			kept = append(kept, note)
		}
	}
	if len(kept) == 0 {
		backport.omit(ReasonDuplicate, "the same change is listed under "+english.Numbers(slices.Compact(listers)))
		return
	}
	backport.notes = kept
}

// markOrDropShipped does what [Conventions.Shipped] asks with the notes that a
// patch release already carried.
func (rd *reader) markOrDropShipped(readings []reading, shipped map[int]string) {
	if rd.Shipped == "keep" {
		return
	}
	for i := range readings {
		r := &readings[i]
		var kept []Note
		for _, note := range r.notes {
			note.ShippedIn = rd.shippedIn(note, shipped)
			if note.ShippedIn != "" && rd.Shipped == "drop" {
				r.omit(ReasonDuplicate, "it shipped in "+note.ShippedIn)
				continue
			}
			kept = append(kept, note)
		}
		r.notes = kept
	}
}

// shippedIn returns the patch release that carried a note's pull request, or
// else one of its originals. It returns "" if none did.
func (rd *reader) shippedIn(note Note, shipped map[int]string) string {
	if release := shipped[note.PR]; release != "" {
		return release
	}
	for _, root := range slices.Backward(rd.roots(note)) {
		if release := shipped[root]; release != "" {
			return release
		}
	}
	return ""
}
