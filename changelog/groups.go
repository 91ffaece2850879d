package changelog

import "slices"

// LabelGroup is a category of .github/release.yml. A pull request goes to the first that takes it.
type LabelGroup struct {
	// Kind chooses the group's section. It is empty for the group whose label is "*", which takes any.
	Kind                                 string
	Labels, ExcludeLabels, ExcludeLogins []string
}

func (g LabelGroup) wants(pr PullRequest) bool {
	return g.Kind == "" || slices.ContainsFunc(g.Labels, pr.hasLabel)
}

func (g LabelGroup) excludes(pr PullRequest) bool {
	return slices.ContainsFunc(g.ExcludeLabels, pr.hasLabel) || slices.ContainsFunc(g.ExcludeLogins, pr.isBy)
}

// grouped gives a note the section of its labels. It reports false if every group that wants it excludes it.
func (c Conventions) grouped(note Note, pr PullRequest) (Note, bool) {
	// With no label for it, a group still gets the notes of its kind, as a title's prefix gives it.
	wanted := slices.DeleteFunc(slices.Clone(c.LabelGroups), func(g LabelGroup) bool {
		return !g.wants(pr) && (g.Kind != c.leadingKind(note.Kinds) || !g.excludes(pr))
	})
	takers := slices.DeleteFunc(slices.Clone(wanted), func(g LabelGroup) bool { return g.excludes(pr) })
	if at := slices.IndexFunc(takers, func(g LabelGroup) bool { return g.Kind != "" }); at >= 0 {
		note.Kind = takers[at].Kind
		note.Kinds = slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(note.Kinds), note.Kind))))
		return note, true
	}
	if slices.ContainsFunc(wanted, func(g LabelGroup) bool { return g.Kind != "" }) {
		note.Kinds = nil // or it would reach that section by its kind
	}
	return note, len(takers) > 0 || len(wanted) == 0
}
