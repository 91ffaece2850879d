package changelog

import (
	"cmp"
	"fmt"
	"slices"
)

// inherit fills in what a backport leaves to its originals. Labels and links
// come from the first original that is found. A backport with no note of its
// own also takes the notes of every original.
func (rd *reader) inherit(pr PullRequest, own reading, originals []int) reading {
	byBot := rd.IsBot(pr.Author) || pr.Author == ""
	needsNotes := own.reason == ReasonNoNote
	r := own.asBackportOf(originals)
	filled := false
	for _, number := range originals {
		original, found := rd.pulls[number]
		if !found {
			if needsNotes {
				r.detail = fmt.Sprintf("it has no note, and its original #%d was not found", number)
			}
			continue
		}
		origin := rd.resolve(original)
		if !filled {
			r.fillFrom(origin, byBot)
			filled = true
		}
		if !needsNotes {
			continue
		}
		if len(origin.notes) == 0 && origin.reason != ReasonNoNote {
			r.reason = origin.reason
			r.detail = fmt.Sprintf("so is its original #%d: %s", number, origin.detail)
		}
		for _, inherited := range origin.notes {
			r.notes = append(r.notes, own.blank.withInherited(inherited, number, byBot))
		}
	}
	return r
}

// asBackportOf returns a copy of the reading in which every note names the originals.
func (r *reading) asBackportOf(originals []int) reading {
	backport := *r
	backport.blank.BackportOf = originals
	backport.notes = slices.Clone(r.notes)
	for i := range backport.notes {
		backport.notes[i].BackportOf = originals
	}
	return backport
}

// fillFrom gives every note the labels and links that it lacks and the original has.
func (r *reading) fillFrom(origin reading, byBot bool) {
	source := origin.blank
	if len(origin.notes) > 0 {
		source = origin.notes[0]
	}
	r.blank = r.blank.filledFrom(source, byBot)
	for i, note := range r.notes {
		r.notes[i] = note.filledFrom(source, byBot)
	}
}

// withInherited turns a backport's blank note into a copy of a note of its original.
func (n Note) withInherited(inherited Note, original int, byBot bool) Note {
	n = n.filledFrom(inherited, byBot)
	n.Text = inherited.Text
	n.Verbatim = inherited.Verbatim
	n.From = inherited.From
	n.Scope = inherited.Scope
	n.Issues = inherited.Issues
	n.Fields = inherited.Fields
	n.IsReworded = inherited.IsReworded
	n.VersionStep = inherited.VersionStep
	n.Developer = inherited.Developer
	n.ActionRequired = n.ActionRequired || inherited.ActionRequired
	n.BackportOf = []int{original}
	return n
}

// filledFrom returns the note with the labels and links that it lacks taken
// from origin. A bot's backport also takes the author and the urgency.
func (n Note) filledFrom(origin Note, byBot bool) Note {
	if byBot {
		n.Author = cmp.Or(origin.Author, n.Author)
		n.ActionRequired = n.ActionRequired || origin.ActionRequired
	}
	if len(n.Kinds) == 0 {
		n.Kind = origin.Kind
		n.Kinds = origin.Kinds
		n.Feature = origin.Feature
	}
	n.Scope = cmp.Or(n.Scope, origin.Scope)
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

// roots returns the pull requests in which a note's change first landed. It
// follows backports of backports, and returns none if they only name each other.
func (rd *reader) roots(note Note) []int {
	if note.BackportOf == nil {
		return []int{note.PR}
	}
	var roots []int
	seen := map[int]bool{note.PR: true}
	queue := slices.Clone(note.BackportOf)
	for len(queue) > 0 {
		number := queue[0]
		queue = queue[1:]
		if seen[number] {
			continue
		}
		seen[number] = true
		originals := rd.done[number].blank.BackportOf
		if originals == nil {
			roots = append(roots, number)
		}
		queue = append(queue, originals...)
	}
	return roots
}
