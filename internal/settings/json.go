package settings

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// jsonStart matches where an object or a list of strings or objects begins.
var jsonStart = regexp.MustCompile(`\{\s*"|\[\s*["{]`)

// findJSON returns where the first JSON value in some text lies, or -1 twice.
func findJSON(text string) (start, end int) {
	at := jsonStart.FindStringIndex(text)
	if at == nil {
		return -1, -1
	}
	decoder := json.NewDecoder(strings.NewReader(text[at[0]:]))
	if decoder.Decode(new(json.RawMessage)) != nil {
		return -1, -1
	}
	return at[0], at[0] + int(decoder.InputOffset())
}

func hasJSON(text string) bool {
	start, _ := findJSON(text)
	return start >= 0
}

// readJSON reads the JSON in words[i], if it has any. own is the program that the words are given to.
func (f *finder) readJSON(words []word, i int, own Owner) {
	text := words[i].text
	start, end := findJSON(text)
	if start < 0 || !mayHoldSettings(text[start:end]) {
		return
	}
	// A command such as "kubectl patch daemonset kube-proxy" names whose the JSON is.
	if named := componentAmong(words[:i]); named != "" && !own.IsKubernetes() {
		own = Owner{Program: named, Guessed: true}
	}
	documents, _ := yamlfile.DocumentsOrJSON(f.file, []byte(text[start:end])) // one past the limits gives none
	at := location{line: words[i].line, around: f.ownerOfArgument(words, i, own), embedded: deepestEmbedding}
	for _, document := range documents {
		f.walk(document, at)
	}
}

// quoted holds the JSON values that were taken out of a command, so that splitting it leaves them whole.
type quoted []string

// jsonMark stands in a command for its i-th JSON value.
func jsonMark(i int) string { return fmt.Sprintf("\x00%d\x00", i) }

func takeOutJSON(command string) (rest string, values quoted) {
	for {
		start, end := findJSON(command)
		if start < 0 {
			return rest + command, values
		}
		rest += command[:start] + jsonMark(len(values))
		values = append(values, command[start:end])
		command = command[end:]
	}
}

func (q quoted) putBack(words []word) {
	for i := range words {
		for n, value := range q {
			words[i].text = strings.Replace(words[i].text, jsonMark(n), value, 1)
		}
	}
}
