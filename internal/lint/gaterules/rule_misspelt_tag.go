package gaterules

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var misspeltTag = rule{
	Rule: lint.Rule{
		Name: "misspelt-tag", Severity: lint.Warning,
		Summary: "A tag in a gate's comment is misspelt, so tools miss it.",
		Doc:     "It fires when the tag is nearly `owner:`, `kep:`, `issue:`, `alpha:` or `beta:` and its value suits that tag. `--fix` respells it.",
	},
	run: func(p *pass) {
		for _, d := range p.gates.own() {
			for _, line := range d.Comment {
				if tag := intendedTag(line); tag != "" {
					written, _, _ := strings.Cut(line.Text, ":")
					at := line.Part(0, len(written))
					p.add(at, lint.Finding{
						Gate: d.Name, Message: fmt.Sprintf("the comment on %s has the tag %q; write %q", d.Name, written+":", tag+":"),
						Fix: []lint.Edit{{Start: at.Start.Offset, End: at.End.Offset, Text: tag}},
					})
				}
			}
		}
	},
}

var tagValues = []struct {
	tag   string
	value *regexp.Regexp
}{
	{"owner", regexp.MustCompile(`^@\w`)},
	{"kep", regexp.MustCompile(`^(?:https?://|kep\.k8s\.io/|keps/)`)},
	{"issue", regexp.MustCompile(`^(?:https?://|#\d)`)},
	{"alpha", regexp.MustCompile(`^v?\d+\.\d`)},
	{"beta", regexp.MustCompile(`^v?\d+\.\d`)},
}

// intendedTag returns the tag that a line was meant to have, if it has another.
func intendedTag(line decl.Line) string {
	written, value := line.Tag()
	word := strings.TrimSpace(written)
	letters := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	for _, known := range tagValues {
		_, edits := spelling.Nearest(word, []string{known.tag})
		if written != known.tag && known.value.MatchString(value) && (edits <= 1 || edits == 2 && bytes.Equal(letters(word), letters(known.tag))) {
			return known.tag
		}
	}
	return ""
}
