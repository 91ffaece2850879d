package changelog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/english"
)

// reader reads pull requests together with their originals and their edits.
type reader struct {
	Conventions
	pulls map[int]PullRequest
	edits map[int][]Edit
	done  map[int]reading
}

func (rd *reader) resolve(pr PullRequest) reading {
	if r, ok := rd.done[pr.Number]; ok {
		return r
	}
	r := rd.read(pr)
	rd.done[pr.Number] = r // ends a loop of backports that name each other
	if origins := pr.BackportOf(); origins != nil {
		r = rd.inherit(pr, r, origins)
	}
	for _, edit := range rd.edits[pr.Number] {
		r = edit.apply(r)
	}
	rd.done[pr.Number] = r
	return r
}

// inherit fills in what a backport leaves to its originals.
func (rd *reader) inherit(pr PullRequest, own reading, numbers []int) reading {
	byBot := strings.HasSuffix(pr.Author, "[bot]") || containsFold(rd.BackportBots, pr.Author)
	r := own
	r.notes, r.blank.BackportOf = slices.Clone(own.notes), numbers
	for i := range r.notes {
		r.notes[i].BackportOf = numbers
	}
	credited := false
	for _, number := range numbers {
		original, ok := rd.pulls[number]
		if !ok {
			if own.reason == ReasonNoNote {
				r.detail = fmt.Sprintf("it has no note, and its original #%d was not found", number)
			}
			continue
		}
		origin := rd.resolve(original)
		from := origin.blank
		if len(origin.notes) > 0 {
			from = origin.notes[0]
		}
		if !credited {
			credited = true
			r.blank = r.blank.fillFrom(from, byBot)
			for i, note := range r.notes {
				r.notes[i] = note.fillFrom(from, byBot)
			}
		}
		if own.reason != ReasonNoNote {
			continue
		}
		if len(origin.notes) == 0 && origin.reason != ReasonNoNote {
			r.reason, r.detail = origin.reason, fmt.Sprintf("so is its original #%d: %s", number, origin.detail)
		}
		for _, inherited := range origin.notes {
			note := own.blank.fillFrom(inherited, byBot)
			note.Text, note.Developer = inherited.Text, inherited.Developer
			note.ActionRequired = note.ActionRequired || inherited.ActionRequired
			note.BackportOf = []int{number}
			r.notes = append(r.notes, note)
		}
	}
	return r
}

func (n Note) fillFrom(origin Note, byBot bool) Note {
	if byBot {
		n.Author, n.ActionRequired = origin.Author, n.ActionRequired || origin.ActionRequired
	}
	if len(n.Kinds) == 0 {
		n.Kinds, n.Feature = origin.Kinds, origin.Feature
	}
	if len(n.SIGs) == 0 {
		n.SIGs = origin.SIGs
	}
	if len(n.Areas) == 0 {
		n.Areas = origin.Areas
	}
	if len(n.Links) == 0 {
		n.Links = origin.Links
	}
	return n
}

// roots follows backports of backports to the pull requests that began them.
func (rd *reader) roots(note Note) []int {
	if note.BackportOf == nil {
		return []int{note.PR}
	}
	var roots []int
	seen := map[int]bool{note.PR: true}
	for queue := slices.Clone(note.BackportOf); len(queue) > 0; queue = queue[1:] {
		if number := queue[0]; !seen[number] {
			seen[number] = true
			further := rd.done[number].blank.BackportOf
			if queue = append(queue, further...); further == nil {
				roots = append(roots, number)
			}
		}
	}
	return roots
}

// dropDuplicates keeps one entry for a change that landed more than once,
// preferring the original.
func (rd *reader) dropDuplicates(readings []reading) {
	listedUnder := map[int]int{}
	for _, r := range readings {
		if len(r.notes) > 0 && r.blank.BackportOf == nil {
			listedUnder[r.blank.PR] = r.blank.PR
		}
	}
	for i, r := range readings {
		if len(r.notes) == 0 || r.blank.BackportOf == nil {
			continue
		}
		var kept []Note
		var twins []int
		for _, note := range r.notes {
			roots := rd.roots(note)
			isNew := len(roots) == 0
			for _, root := range roots {
				if twin, ok := listedUnder[root]; ok && twin != note.PR {
					twins = append(twins, twin)
				} else {
					listedUnder[root], isNew = note.PR, true
				}
			}
			if isNew {
				kept = append(kept, note)
			}
		}
		if readings[i].notes = kept; kept == nil {
			readings[i].omit(ReasonDuplicate, "the same change is listed under "+english.Numbers(slices.Compact(twins)))
		}
	}
}

// noteShipped marks or drops the notes that a patch release already carried.
func (rd *reader) noteShipped(r *reading, shipped map[int]string) {
	var kept []Note
	for _, note := range r.notes {
		for _, number := range append(rd.roots(note), note.PR) {
			if release := shipped[number]; release != "" {
				note.ShippedIn = release
			}
		}
		if note.ShippedIn == "" || rd.Shipped != "drop" {
			kept = append(kept, note)
		} else {
			r.omit(ReasonDuplicate, "it shipped in "+note.ShippedIn)
		}
	}
	r.notes = kept
}
