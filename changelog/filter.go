package changelog

import (
	"slices"

	"github.com/gatelog/gatelog/internal/notes/label"
)

// applyFilters drops the notes whose paths or labels were not asked for.
func (in Input) applyFilters(readings []reading, prefixes Labels) {
	for i, merge := range in.Merges {
		r := &readings[i]
		// That it lacks a note is the concern of those whose files it changes.
		if merge.Filtered && (len(r.notes) > 0 || r.reason == ReasonNoNote && merge.Number != 0) {
			r.omit(ReasonFiltered, "it changes no file in the paths asked for")
		}
		if len(r.notes) == 0 {
			continue
		}
		r.notes = slices.DeleteFunc(slices.Clone(r.notes), func(note Note) bool {
			return !in.wantsLabelsOf(note, merge.PullRequest, prefixes)
		})
		if len(r.notes) == 0 {
			r.omit(ReasonFiltered, "its labels are not those asked for")
		}
	}
}

func (in Input) wantsLabelsOf(note Note, pr PullRequest, prefixes Labels) bool {
	has := func(name string) bool { return note.hasLabel(name, pr, prefixes) }
	if slices.ContainsFunc(in.ExcludeLabels, has) {
		return false
	}
	return len(in.IncludeLabels) == 0 || slices.ContainsFunc(in.IncludeLabels, has)
}

// hasLabel looks for a kind, SIG or area on the note, since commands and edits
// may have changed those. It looks for any other label on the pull request.
func (n Note) hasLabel(name string, pr PullRequest, prefixes Labels) bool {
	if kind, ok := label.Cut(name, prefixes.Kind); ok {
		return slices.Contains(n.Kinds, kind)
	}
	if sig, ok := label.Cut(name, prefixes.SIG); ok {
		return slices.Contains(n.SIGs, sig)
	}
	if area, ok := label.Cut(name, prefixes.Area); ok {
		return slices.Contains(n.Areas, area)
	}
	return pr.hasLabel(name)
}
