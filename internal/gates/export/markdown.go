package export

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/gates/lifeline"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

const (
	beginMarker = "<!-- BEGIN gatelog gates -->"
	endMarker   = "<!-- END gatelog gates -->"
)

// markdownPage puts the table between the page's markers, or else at its end.
func markdownPage(registry featuregates.Registry, page []byte) ([]byte, error) {
	before, rest, hasBegin := bytes.Cut(page, []byte(beginMarker))
	_, after, hasEnd := bytes.Cut(rest, []byte(endMarker))
	switch {
	case hasBegin && hasEnd:
	case hasBegin || bytes.Contains(page, []byte(endMarker)):
		return nil, errors.New("the page must have " + beginMarker + " and then " + endMarker + ", or neither")
	case len(page) > 0:
		before = slices.Concat(bytes.TrimRight(page, "\n"), []byte("\n\n"))
		after = []byte("\n")
	default:
		after = []byte("\n")
	}
	return slices.Concat(before, []byte(beginMarker+"\n\n"+markdownTable(registry)+"\n"+endMarker), after), nil
}

func markdownTable(registry featuregates.Registry) string {
	var out strings.Builder
	out.WriteString("| Gate | Default | Stage | Since | Until | Link |\n|---|---|---|---|---|---|\n")
	for _, gate := range registry.Gates {
		link := kep.Best(gate.Links)
		link = inert.Link(inert.Cell(kep.Label(link)), link)
		for _, period := range lifeline.Periods(gate, registry.Releases) {
			value := english.Default(period.Default, period.Locked)
			name := strings.ReplaceAll(inert.Code(gate.Name), "|", `\|`)
			fmt.Fprintf(&out, "| %s | %s | %s | %s | %s | %s |\n", name, value, period.Stage, period.From, period.To, link)
		}
	}
	return out.String()
}
