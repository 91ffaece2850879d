package changelog

import (
	"slices"
	"strings"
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
		has := func(label string) bool { return note.hasLabel(label, merge.PullRequest, names) }
		return slices.ContainsFunc(in.ExcludeLabels, has) || len(in.IncludeLabels) > 0 && !slices.ContainsFunc(in.IncludeLabels, has)
	})
	if len(r.notes) == 0 {
		r.omit(ReasonFiltered, "its labels are not those asked for")
	}
}

// hasLabel judges kinds, SIGs and areas as they stand after commands and edits.
func (n Note) hasLabel(label string, pr PullRequest, names Labels) bool {
	for _, group := range []struct {
		prefix string
		values []string
	}{{names.Kind, n.Kinds}, {names.SIG, n.SIGs}, {names.Area, n.Areas}} {
		if value, ok := strings.CutPrefix(strings.ToLower(label), strings.ToLower(group.prefix)); ok {
			return slices.Contains(group.values, strings.TrimSpace(value))
		}
	}
	return pr.hasLabel(label)
}
