package noterules

import (
	"cmp"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

var staleMap = rule{
	Rule: lint.Rule{
		Name:     "stale-map",
		Severity: lint.Warning,
		Summary:  "A pull request's note changed after its map was written.",
		Doc:      "The map's `pr_body` records what the editor saw; an empty one records nothing. `gatelog notes edit` and `gatelog notes review` bring it up to date.",
	},
	Run: func(in *input, pass *lint.Pass) {
		latest := map[int]maps.Map{}
		for _, m := range in.Maps {
			if m.Body != "" && in.byNumber[m.PR] != nil {
				latest[m.PR] = m
			}
		}
		for number, m := range latest {
			then := writtenNotes(in.describe(m.Body))
			now := writtenNotes(in.byNumber[number].description)
			if then == now {
				continue
			}
			f := finding(number, "the author changed the note after this map was written; check the map with `gatelog notes edit %d`", number)
			f.Detail = udiff.Unified("when the map was written", "now", then, now)
			pass.Report(atMap(m, f))
		}
	},
}

func writtenNotes(description body.Body) string {
	return cmp.Or(strings.Join(body.Texts(description.Notes), "\n"), "NONE") + "\n"
}
