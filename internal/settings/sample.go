package settings

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// MayBeIn reports whether a file of that name can be read for what it sets.
func MayBeIn(name string) bool {
	return !onlyTalks.MatchString(name) && !codeFile.MatchString(name) && !strings.HasSuffix(name, ".diff")
}

// MayBeInText reports whether a text has a word that every setting of a gate comes with. Unlike
// mayHoldSettings it copies nothing, since it is asked of a whole tree. The words lack their first letter, which has either case.
func MayBeInText(text []byte) bool {
	for _, word := range []string{"eatureGate", "eature-gate", "eature_gate", "eaturegate", "EATURE_GATE"} {
		if bytes.Contains(text, []byte(word)) {
			return true
		}
	}
	return false
}

func mayBearOnGates(command string) bool {
	return MayBeInText([]byte(command)) || strings.Contains(command, EmulatedVersion) || strings.Contains(command, "ExecStart")
}

// Sample is like [Scanner.Text], for a project's own file or example, which may be a template or only a
// part of a file. What does not parse is read as text. It reports whether it found a setting.
func (s *Scanner) Sample(name string, text []byte) bool {
	if !MayBeInText(text) {
		return false
	}
	content := string(endLinesWithLF(text))
	f := finder{Scanner: s, file: name, lines: strings.Split(content, "\n"), isOnlyForGates: true}
	documents, err := yamlfile.DocumentsOrJSON(name, []byte(content))
	if err != nil && !scriptName.MatchString(name) {
		documents, _ = yamlfile.DocumentsOrJSON(name, []byte(withoutGaps(content)))
	}
	f.readContent(documents, content, location{line: 1, exact: true, around: ownerOfFile(name)})
	f.readIndirect(content)
	for _, group := range f.groups {
		for i, setting := range group.Settings {
			if setting.Sign != "" { // whoever wrote a sign knows that the program takes one
				group.Settings[i] = setting.In(featuregates.Signed)
			}
		}
	}
	s.Groups = append(s.Groups, f.groups...)
	return f.groups != nil
}

// indirectList captures a list of gates after any of these.
var indirectList = regexp.MustCompile(`(?:[fF]eatureGates\.` + // Helm's --set featureGates.A=true
	`|FEATURE_GATES(?:[ \t]*[?:+]|[ \t]+)=[ \t]*` + // a Makefile's FEATURE_GATES ?= A=true
	`|FEATURE_GATES:-` + // a shell's ${FEATURE_GATES:-A=true}
	`|FEATURE_GATES["']?(?: +#.*)?\s+value:[ \t]+` + // a container's variable
	`)["']?((?:\w+=\w+,?)+)`)

// readIndirect reads settings that reach a program by way of a tool. Nothing in them shows which program that is.
func (f *finder) readIndirect(content string) {
	for _, match := range indirectList.FindAllStringSubmatchIndex(content, -1) {
		line := 1 + strings.Count(content[:match[2]], "\n")
		text := strings.TrimSpace(f.lines[line-1])
		isKeyOfChart := content[match[2]-1] == '.'
		if strings.HasPrefix(text, "#") || isKeyOfChart && !strings.Contains(text, "--set") {
			continue
		}
		group := Group{FromConfig: true}
		f.readFlag(&group, featureGates, word{text: content[match[2]:match[3]], line: line})
		f.keep(group)
	}
}

var scriptName = regexp.MustCompile(`\.(?:sh|bash|mk)$|Makefile$`)

// gap matches a line that is only an action of a template, or that stands for more, as "..." does.
var gap = regexp.MustCompile(`(?m)^[ \t]*(?:\{\{.*\}\}|\{%.*%\}|\.\.\.|…|\[\.\.\.\])[ \t]*$`)

// withoutGaps turns most templates and excerpts into YAML, with every setting on its own line still.
func withoutGaps(text string) string {
	return placeholder.ReplaceAllString(gap.ReplaceAllString(text, ""), "$$VALUE")
}
