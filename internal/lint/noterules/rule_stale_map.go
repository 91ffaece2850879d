package noterules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

var staleMap = rule{
	Rule: lint.Rule{
		Name: "stale-map", Severity: lint.Warning,
		Summary: "A pull request's note changed after its map was written.",
		Doc:     "The map's `pr_body` records what the editor saw; an empty one records nothing. `gatelog notes edit` and `gatelog notes review` bring it up to date.",
	},
	whole: func(p *pass) {
		latest := map[int]maps.Map{}
		for _, m := range p.Maps {
			if m.Body != "" {
				latest[m.PR] = m
			}
		}
		notes := func(body body.Body) string { return cmp.Or(strings.Join(body.Notes, "\n"), "NONE") + "\n" }
		for number, m := range latest {
			pr := p.byNumber[number]
			if pr == nil {
				continue
			}
			if then, now := notes(body.Parse(m.Body)), notes(pr.body); then != now {
				p.add(number, lint.Finding{
					File: m.File, Line: m.Line, Column: 1, Detail: udiff.Unified("when the map was written", "now", then, now),
					Message: fmt.Sprintf("the author changed the note after this map was written; check the map with `gatelog notes edit %d`", number),
				})
			}
		}
	},
}
