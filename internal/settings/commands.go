package settings

import (
	"regexp"
	"strings"
)

// maxCommandLength bounds a command's growth as lines are joined or variables expanded.
const maxCommandLength = 1 << 16

// placeholderMark stands for a value that is filled in later. It has no space or operator to be split at.
const placeholderMark = "{{}}"

var (
	// spacedList matches the space within a list such as "A=true, B=false".
	spacedList = regexp.MustCompile(`(?i)(=(?:true|false),)\s+(\w+=)`)
	// placeholder matches "{{ .Values.gates }}", "$(GATES)" and "$(cat gates.txt)".
	placeholder = regexp.MustCompile(`\{\{.*?\}\}|\$\(\w+\)|\$\(\w+ [^()=]*\)`)
	// operator matches what separates commands. A redirection takes its target
	// with it, so that the target is not mistaken for an argument.
	operator = regexp.MustCompile(`&&|\|\|?` +
		`|\d?>>?&? ?[^\s=,;)]+(?:$|[\s;)])` + // > out.log, or 2>&1
		`|[;&)]` +
		`|(?:\w+=)?\$?\(`) // the start of a subshell, as in OUT=$(
)

// commandsIn joins continued lines and those inside an open quote, drops
// comments, and splits what is left at the shell's operators.
func (f *finder) commandsIn(text string, at location) [][]word {
	var commands [][]word
	pending := "" // the lines joined so far
	startLine := 0
	// The extra empty line ends a command that is still open after the last real one.
	lines := strings.Split(text+"\n", "\n")
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";") {
			continue
		}
		if pending == "" {
			startLine = at.lineOf(i + 1)
		}
		line, _, _ = strings.Cut(line, " #")
		code, endsInBackslash := strings.CutSuffix(line, `\`)
		pending += code + " "
		continues := endsInBackslash || hasOpenQuote(pending)
		if continues && i+1 < len(lines) && len(pending) < maxCommandLength {
			continue
		}
		if !f.isOnlyForGates || mayBearOnGates(pending) {
			commands = append(commands, splitCommands(pending, startLine)...)
		}
		pending = ""
	}
	return commands
}

func hasOpenQuote(text string) bool {
	// A single quote is also an apostrophe, so it counts only where it starts JSON.
	_, inJSON, startsJSON := strings.Cut(text, "'{")
	return strings.Count(text, `"`)%2 == 1 || startsJSON && !strings.Contains(inJSON, "'")
}

// splitCommands returns the words of each command on one joined line.
func splitCommands(text string, line int) [][]word {
	var commands [][]word
	text, values := takeOutJSON(text)
	text = placeholder.ReplaceAllString(text, placeholderMark)
	for _, command := range operator.Split(text, -1) {
		command = strings.TrimPrefix(strings.TrimSpace(command), "export ")
		if words := splitWords(command, line); words != nil {
			values.putBack(words)
			commands = append(commands, words)
		}
	}
	return commands
}

// splitWords takes a command line apart. Quotes are dropped rather than obeyed,
// since an env file puts a whole list of arguments inside one pair.
func splitWords(text string, line int) []word {
	text = placeholder.ReplaceAllString(text, placeholderMark)
	text = strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(text)
	text = spacedList.ReplaceAllString(text, "$1$2")
	var words []word
	for field := range strings.FieldsSeq(text) {
		words = append(words, word{text: field, line: line})
	}
	return words
}
