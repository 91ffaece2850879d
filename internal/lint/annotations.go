package lint

import (
	"fmt"
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
)

const (
	// GitHub shows ten annotations of each level for a step.
	maxAnnotations = 10
	// It cuts a message at 4,096 UTF-16 units, and a character takes up to two.
	maxAnnotationRunes = 2000
)

// Annotations renders findings as workflow commands. Those past GitHub's limit
// are plain text.
func Annotations(findings []Finding) string {
	var out strings.Builder
	var rest []Finding
	shown := map[Severity]int{}
	for _, f := range findings {
		if shown[f.Severity] == maxAnnotations {
			rest = append(rest, f)
			continue
		}
		shown[f.Severity]++
		fmt.Fprintf(&out, "::%s %s::%s\n", f.annotationLevel(), f.annotationProperties(), f.annotationMessage())
	}
	return out.String() + inert.Unmatched(Text(rest, false))
}

func (f Finding) annotationLevel() string {
	if f.Severity == Note {
		return "notice"
	}
	return string(f.Severity)
}

func (f Finding) annotationProperties() string {
	if f.File == "" {
		return "title=" + f.Rule
	}
	escape := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	file := escape.Replace(inert.Log(f.File))
	start, end := f.characterRange()
	return fmt.Sprintf("file=%s,line=%d,col=%d,endColumn=%d,title=%s", file, f.Line, start, end, f.Rule)
}

func (f Finding) annotationMessage() string {
	message := strings.TrimSpace(f.Message + "\n" + f.Detail)
	if f.File == "" && f.PR != nil {
		message = f.Where() + ": " + message // no property can name a pull request
	}
	runes := []rune(inert.Log(message))
	runes = runes[:min(len(runes), maxAnnotationRunes)]
	escape := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	return escape.Replace(string(runes))
}
