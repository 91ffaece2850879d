package decl

import (
	"regexp"
	"slices"
)

// Habits are how a project links its gates to their designs.
type Habits struct {
	// tags are those that the config accepts, and ownTags those that the project uses throughout.
	tags, ownTags []string
	// gates counts the project's own, and linked those of them that have a link.
	gates, linked int
}

// NewHabits looks at one declaration of each gate.
func NewHabits(declarations []Declaration, linkTags []string) Habits {
	own := slices.DeleteFunc(slices.Clone(declarations), func(d Declaration) bool { return d.Relisted })
	h := Habits{tags: linkTags, ownTags: usualTags(own), gates: len(own)}
	for _, d := range own {
		if h.HasLink(d) {
			h.linked++
		}
	}
	return h
}

// usualTags returns the tags that most gates have, and at least two.
func usualTags(declarations []Declaration) []string {
	counts := map[string]int{}
	for _, d := range declarations {
		var tags []string
		for _, line := range d.Comment {
			if tag, _ := line.Tag(); tag != "" {
				tags = union(tags, []string{tag})
			}
		}
		for _, tag := range tags {
			counts[tag]++
		}
	}
	var usual []string
	for tag, count := range counts {
		if count > 1 && 2*count > len(declarations) {
			usual = append(usual, tag)
		}
	}
	return usual
}

// IsUsual reports whether the project uses a tag throughout.
func (h Habits) IsUsual(tag string) bool { return slices.Contains(h.ownTags, tag) }

// designLink matches an address or a path such as "docs/proposals/cache.md".
var designLink = regexp.MustCompile(`(?i)https?://(?:docs\.google\.com/document|\S*[/_.-](?:designs?|proposals?|enhancements?|rfcs?|adrs?|[a-z]eps|[a-z]ep-\d)\b)` +
	`|\b(?:designs?|proposals?|enhancements?|rfcs?|adrs?)/[\w./-]+\.md\b`)

// HasLink reports whether a gate links to its design. Where the config has
// narrowed the tags, only those and the address of a KEP count.
func (h Habits) HasLink(d Declaration) bool {
	// A registry has no tags, and nor has a pattern's hole, so any link counts there.
	isUntagged := !d.IsInGo() || d.Pattern != ""
	for _, address := range d.Links {
		if isUntagged || isKEP(address) {
			return true
		}
	}
	isNarrowed := len(h.tags) < len(LinkTags())
	return slices.ContainsFunc(d.Comment, func(line Line) bool {
		tag, value := line.Tag()
		isOwnLink := h.IsUsual(tag) && webAddress.MatchString(value) || designLink.MatchString(line.Text)
		return slices.Contains(h.tags, tag) && line.Links() != nil || isOwnLink && !isNarrowed
	})
}

// AreLinksUsual reports whether most gates have one.
func (h Habits) AreLinksUsual() bool { return 2*h.linked > h.gates }

// AreLinksRequired is AreLinksUsual where there are enough gates to show a habit.
func (h Habits) AreLinksRequired() bool { return h.AreLinksUsual() && h.linked > 1 }

// Expects reports whether the project would want a link on a gate. One with only a few gates has no habit
// yet, and is held to Kubernetes'. One that declares gates in its own way is held only to its own.
func (h Habits) Expects(d Declaration) bool {
	const few = 5
	if !d.FollowsKubernetes() {
		return h.AreLinksUsual()
	}
	areLinksRare := 5*h.linked < h.gates
	return !areLinksRare || h.gates <= few
}
