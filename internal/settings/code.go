package settings

import (
	"regexp"
	"strings"
)

var (
	codeFile = regexp.MustCompile(`(?i)\.(?:go|py|rb|rs|js|ts|java|c|h|cs)$`)
	// patchFile may be a diff, or YAML for a tool such as Talos.
	patchFile = regexp.MustCompile(`(?i)\.(?:patch|diff)$`)
	diffHunk  = regexp.MustCompile(`(?m)^@@ -\d`)

	codeComment = regexp.MustCompile(`^\+?\s*(?:#|//|/?\*)|\s(?:#|//)\s`)
	// givesValue matches what follows the name in `Name=x`, `["Name"] = true`, `Name: true` and `("Name", true)`.
	givesValue = regexp.MustCompile(`^=[^=]|^\\?["']?\]?\s*(?:=>?|[:,])\s*\\?["']?(?i:true|false)\b`)
	// assignsToGates matches `gates["Name"] = enabled`.
	assignsToGates = regexp.MustCompile(`^(?i:gates)\[["']\w+["']\]\s*=[^=]`)
	speaksOfGates  = regexp.MustCompile(`(?i:feature.?gate|(?:\b|_)gates)|Gates`)
)

// isCode reports whether a file is a program's source or a diff. Neither can be read for what it sets.
func isCode(name string, text []byte) bool {
	return codeFile.MatchString(name) || patchFile.MatchString(name) && diffHunk.Match(text)
}

// code notes each gate that source code gives a value, as a Pulumi or CDK program does.
func (s *Scanner) code(name string, text []byte) {
	f := finder{Scanner: s, file: name, lines: strings.Split(string(endLinesWithLF(text)), "\n")}
	isDiff := patchFile.MatchString(name)
	var found []Setting
	for i, line := range f.lines {
		if isDiff && strings.HasPrefix(line, "-") {
			continue
		}
		for index, gate := range s.gateNames(line) {
			if codeMaySet(line, index, index+len(gate)) {
				found = append(found, Setting{Gate: gate, Place: f.placeAt(i+1, index)})
			}
		}
	}
	// Some gates are named like common options, such as DryRun.
	if found != nil && speaksOfGates.Match(text) {
		s.Mentions = append(s.Mentions, found...)
	}
}

// codeMaySet reports whether a line gives a value to the name between two indexes.
func codeMaySet(line string, start, end int) bool {
	if codeComment.MatchString(line[:min(start, nearby)]) {
		return false
	}
	fromMap := line[max(0, start-len(`gates["`)):]
	return givesValue.MatchString(line[end:]) || assignsToGates.MatchString(fromMap)
}
