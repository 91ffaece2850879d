package changelog

import (
	"slices"

	"github.com/gatelog/gatelog/internal/notes/label"
)

func (in Input) filter(r *reading, merge Merge, names Labels) {
	if len(r.notes) == 0 {
		return
	}
	if merge.Filtered {
		r.omit(ReasonFiltered, "it changes no file in the paths asked for")
		return
	}
	r.notes = slices.DeleteFunc(slices.Clone(r.notes), func(note Note) bool {
		has := func(name string) bool { return note.hasLabel(name, merge.PullRequest, names) }
		return slices.ContainsFunc(in.ExcludeLabels, has) || len(in.IncludeLabels) > 0 && !slices.ContainsFunc(in.IncludeLabels, has)
	})
	if len(r.notes) == 0 {
		r.omit(ReasonFiltered, "its labels are not those asked for")
	}
}

// hasLabel judges kinds, SIGs and areas as they stand after commands and edits.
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
