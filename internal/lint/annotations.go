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
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	var rest []Finding
	shown := map[Severity]int{}
	for _, f := range findings {
		if shown[f.Severity]++; shown[f.Severity] > maxAnnotations {
			rest = append(rest, f)
			continue
		}
		level, text := string(f.Severity), strings.TrimSpace(f.Message+"\n"+f.Detail)
		if f.Severity == Note {
			level = "notice"
		}
		properties := "title=" + f.Rule
		if f.File != "" {
			start, end := f.characterRange()
			properties = fmt.Sprintf("file=%s,line=%d,col=%d,endColumn=%d,%s", property.Replace(inert.Log(f.File)), f.Line, start, end, properties)
		} else if f.PR != nil {
			text = f.Where() + ": " + text
		}
		runes := []rune(inert.Log(text))
		fmt.Fprintf(&out, "::%s %s::%s\n", level, properties, message.Replace(string(runes[:min(len(runes), maxAnnotationRunes)])))
	}
	return out.String() + Text(rest, false)
}
