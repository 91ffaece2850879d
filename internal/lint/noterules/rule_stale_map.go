package noterules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notemaps"
	"github.com/gatelog/gatelog/internal/prbody"
)

var staleMap = rule{
	Rule: lint.Rule{
		Name: "stale-map", Severity: lint.Warning,
		Summary: "A pull request's note changed after its map was written.",
		Doc:     "The map's `pr_body` records what the editor saw; an empty one records nothing. `gatelog notes edit` and `gatelog notes review` bring it up to date.",
	},
	whole: func(p *pass) {
		latest := map[int]notemaps.Map{}
		for _, m := range p.Maps {
			if m.Body != "" {
				latest[m.PR] = m
			}
		}
		notes := func(body prbody.Body) string { return cmp.Or(strings.Join(body.Notes, "\n"), "NONE") + "\n" }
		for _, number := range slices.Sorted(maps.Keys(latest)) {
			m, pr := latest[number], p.byNumber[number]
			if pr == nil {
				continue
			}
			if then, now := notes(prbody.Parse(m.Body)), notes(pr.body); then != now {
				p.add(number, lint.Finding{
					File: m.File, Line: m.Line, Column: 1, Detail: udiff.Unified("when the map was written", "now", then, now),
					Message: fmt.Sprintf("the author changed the note after this map was written; check the map with `gatelog notes edit %d`", number),
				})
			}
		}
	},
}
