package pulls

import (
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
)

// toolMarks is data/commit-messages.yaml, which explains the fields.
type toolMarks struct {
	CopyMarks []string `yaml:"copyMarks"`
	Preambles []string `yaml:"preambles"`
}

var knownMarks = sync.OnceValue(func() toolMarks {
	var marks toolMarks
	if err := yaml.Unmarshal(data.CommitMessages(), &marks); err != nil {
		panic(err) // the file is compiled in
	}
	return marks
})

// isCopyOf reports whether a commit's message says that it was copied from another commit.
func isCopyOf(message, original string) bool {
	names := func(mark string) bool { return strings.Contains("\n"+message, "\n"+mark+original) }
	return original != "" && slices.ContainsFunc(knownMarks().CopyMarks, names)
}

func isPreamble(line string) bool {
	return slices.ContainsFunc(knownMarks().Preambles, func(start string) bool { return strings.HasPrefix(line, start) })
}
