package gaterules

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

var misspeltTag = rule{
	Rule: lint.Rule{
		Name:     "misspelt-tag",
		Severity: lint.Warning,
		Summary:  "A tag in a gate's comment is misspelt, so tools miss it.",
		Doc:      "It fires when the tag is nearly `owner:`, `kep:`, `issue:`, `alpha:` or `beta:` and its value suits that tag. A tag that the project uses throughout is its own, and so is one like `rep:` that leads to no KEP. `--fix` respells it.",
	},
	run: func(in *input, pass *lint.Pass) {
		for _, d := range in.ownGates {
			for _, line := range d.Comment {
				tag := intendedTag(line)
				own, _ := line.Tag()
				isBesideRealLink := tag == "kep" && line.Links() == nil && len(d.Links) > 0
				if tag == "" || in.habits.IsUsual(own) || isBesideRealLink {
					continue
				}
				written, _, _ := strings.Cut(line.Text, ":")
				at := line.Part(0, len(written))
				f := finding(d.Name, at, "the comment on %s has the tag %q; write %q", d.Name, written+":", tag+":")
				f.Fix = []textedit.Edit{{Start: at.Start.Offset, End: at.End.Offset, Text: tag}}
				pass.Report(f)
			}
		}
	},
}

// tagValues say how the value of each tag starts.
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

// otherProposal matches what other projects call their KEPs: "gep", "rep", "vep".
var otherProposal = regexp.MustCompile(`^[a-z]ep$`)

// intendedTag returns the tag that a line was meant to have, if it has another.
func intendedTag(line decl.Line) string {
	written, value := line.Tag()
	if otherProposal.MatchString(written) && line.Links() == nil {
		return ""
	}
	for _, known := range tagValues {
		if written != known.tag && known.value.MatchString(value) && isSlip(strings.TrimSpace(written), known.tag) {
			return known.tag
		}
	}
	return ""
}

// isSlip allows for one wrong letter, or two that are swapped.
func isSlip(word, tag string) bool {
	letters := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	_, edits := spelling.Nearest(word, []string{tag})
	return edits <= 1 || edits == 2 && bytes.Equal(letters(word), letters(tag))
}
