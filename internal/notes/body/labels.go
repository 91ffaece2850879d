package body

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/label"
)

// Command is a line such as "/kind bug", which Prow turns into labels.
type Command struct {
	Line   string
	Remove bool
	// Values are lower-case, and otherwise as typed.
	Values []string
}

// Commands returns the commands of one group: "kind", "sig" or "area".
func (b Body) Commands(group string) []Command {
	var commands []Command
	for line := range strings.SplitSeq(b.Text, "\n") {
		if !strings.HasPrefix(line, "/") {
			continue
		}
		words := strings.Fields(strings.ToLower(line))
		adds := words[0] == "/"+group
		removes := words[0] == "/remove-"+group
		if adds || removes {
			commands = append(commands, Command{Line: strings.TrimSpace(line), Remove: removes, Values: words[1:]})
		}
	}
	return commands
}

// labelValue matches "bug" or "api-machinery", but not "(?)" or "bug,".
var labelValue = regexp.MustCompile(`^[a-z0-9](?:[a-z0-9/._-]*[a-z0-9])?$`)

// IsLabelValue reports whether a command's value could name a label.
func IsLabelValue(value string) bool { return labelValue.MatchString(value) }

// Labels returns, without the prefix, the labels of one group. If the pull
// request has none, the body's commands stand in for them.
func (b Body) Labels(labels []string, group, prefix string) []string {
	values := label.Values(labels, prefix)
	if len(values) > 0 {
		return values
	}
	for _, command := range b.Commands(group) {
		for _, value := range command.Values {
			switch {
			case command.Remove:
				values = slices.DeleteFunc(values, func(v string) bool { return v == value })
			case IsLabelValue(value):
				values = append(values, value)
			}
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
