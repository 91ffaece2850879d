package learn

import (
	"cmp"
	"fmt"

	"github.com/gatelog/gatelog/changelog/render"
)

// order is a way to sort the entries of a section.
type order struct {
	// pipeline is what a template puts after the entries to sort them so.
	pipeline string
	compare  func(a, b render.Entry) int
}

func sortedBy(key string) order {
	return order{pipeline: fmt.Sprintf(" | sortBy %q", key), compare: render.OrderBy(key)}
}

func (o order) reversed() order {
	return order{pipeline: o.pipeline + " | reverse", compare: func(a, b render.Entry) int { return o.compare(b, a) }}
}

// withinScopes sorts by scope, and keeps the order among the entries of each.
func (o order) withinScopes() order {
	scope := sortedBy("scope")
	compare := func(a, b render.Entry) int { return cmp.Or(scope.compare(a, b), o.compare(a, b)) }
	return order{pipeline: o.pipeline + scope.pipeline, compare: compare}
}

// orders has the likelier of two that agree first.
func orders() []order {
	merged, number, text := sortedBy("merged"), sortedBy("number"), sortedBy("text")
	return []order{
		merged, merged.reversed(),
		number, number.reversed(),
		text, sortedBy("title"),
		text.withinScopes(), merged.withinScopes(), merged.reversed().withinScopes(),
	}
}

// learnOrder returns the pipeline under which most neighbours stay as they were published. It is empty for gatelog's own order, by the printed text.
func learnOrder(examples []*example) string {
	score := func(inOrder func(a, b *example) bool) float64 {
		sum := 0.0
		for i := 1; i < len(examples); i++ {
			a, b := examples[i-1], examples[i]
			if areInOneList(a, b) && inOrder(a, b) {
				sum += a.sample.weight
			}
		}
		return sum
	}
	best, highest := "", -1.0
	for _, o := range orders() {
		if own := score(func(a, b *example) bool { return o.compare(a.change.Entry, b.change.Entry) < 0 }); own > highest {
			best, highest = o.pipeline, own
		}
	}
	if score(func(a, b *example) bool { return a.text < b.text }) > highest {
		return ""
	}
	return best
}

func areInOneList(a, b *example) bool {
	haveOtherMarks := a.mark != nil && b.mark != nil && a.mark.title != b.mark.title
	return a.sample == b.sample && a.parent == b.parent && !haveOtherMarks
}
