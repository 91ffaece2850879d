package learn

import (
	"cmp"
	"strings"
)

// order is a way to sort the entries of a section.
type order struct {
	// pipeline is what a template puts after the entries to sort them so.
	pipeline string
	compare  func(a, b *change) int
}

// orders has the likelier of two that agree first.
func orders() []order {
	byText := func(of func(*change) string) func(a, b *change) int {
		return func(a, b *change) int { return strings.Compare(strings.ToLower(of(a)), strings.ToLower(of(b))) }
	}
	merged := func(a, b *change) int { return cmp.Compare(a.Landing.Position, b.Landing.Position) }
	number := func(a, b *change) int { return cmp.Compare(a.PR, b.PR) }
	text, scope := byText(func(c *change) string { return c.Text }), byText(func(c *change) string { return c.Scope })
	return []order{
		{` | sortBy "merged"`, merged},
		{` | sortBy "merged" | reverse`, func(a, b *change) int { return merged(b, a) }},
		{` | sortBy "number"`, number},
		{` | sortBy "number" | reverse`, func(a, b *change) int { return number(b, a) }},
		{` | sortBy "text"`, text},
		{` | sortBy "title"`, byText(func(c *change) string { return c.Landing.Title })},
		{` | sortBy "text" | sortBy "scope"`, func(a, b *change) int { return cmp.Or(scope(a, b), text(a, b)) }},
		{` | sortBy "merged" | sortBy "scope"`, func(a, b *change) int { return cmp.Or(scope(a, b), merged(a, b)) }},
		{` | sortBy "merged" | reverse | sortBy "scope"`, func(a, b *change) int { return cmp.Or(scope(a, b), merged(b, a)) }},
	}
}

// learnOrder returns the pipeline under which most neighbours stay as they were published. It is empty for gatelog's own order, by the printed text.
func learnOrder(examples []*example) string {
	score := func(inOrder func(a, b *example) bool) float64 {
		sum := 0.0
		for i := 1; i < len(examples); i++ {
			if a, b := examples[i-1], examples[i]; a.sample == b.sample && a.parent == b.parent && (a.mark == nil || b.mark == nil || a.mark.title == b.mark.title) && inOrder(a, b) {
				sum += a.sample.weight
			}
		}
		return sum
	}
	best, highest := "", -1.0
	for _, o := range orders() {
		if own := score(func(a, b *example) bool { return o.compare(a.change, b.change) < 0 }); own > highest {
			best, highest = o.pipeline, own
		}
	}
	if score(func(a, b *example) bool { return a.text < b.text }) > highest {
		return ""
	}
	return best
}
