package fragments

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// numberedName captures the number and any login in "12-dev-a" and "12.txt".
var numberedName = lazyregexp.New(`^(\d{1,9})(?:-([\w-]+)$|\D|$)`)

// read returns the notes of one file, or one fragment that says what is wrong with it.
func (l Layouts) read(files fs.FS, file string) []changelog.Fragment {
	layout, _ := l.of(file)
	if !matchesAny(layout.Files, path.Base(file)) {
		return broken(file, 1, "the name of a fragment must match %s; rename it", english.Or(layout.Files))
	}
	text, err := textfile.ReadFS(files, file)
	if err != nil {
		return broken(file, 1, "%v", err)
	}
	switch layout.Format {
	case "yaml":
		return fromYAML(file, text, layout)
	case "blocks":
		return fromBlocks(file, body.Parse(string(text), l.fences))
	}
	fragment := changelog.Fragment{File: file, Text: tidy(string(text))}
	if fragment.Text == "" {
		return broken(file, 1, "the fragment is empty; write the note in it")
	}
	if match := numberedName.FindStringSubmatch(path.Base(file)); match != nil && layout.Numbered {
		fragment.Author = match[2]
	}
	return []changelog.Fragment{fragment}
}

// number returns that of the pull request in a file's name, or zero.
func (l Layouts) number(file string) int {
	layout, _ := l.of(file)
	match := numberedName.FindStringSubmatch(path.Base(file))
	if match == nil || !layout.Numbered {
		return 0
	}
	number, _ := strconv.Atoi(match[1]) // it has nine digits at most
	return number
}

func tidy(text string) string { return body.Tidy(inert.Printable(text)) }

func broken(file string, line int, format string, args ...any) []changelog.Fragment {
	return []changelog.Fragment{{File: file, Line: max(line, 1), Fault: fmt.Sprintf(format, args...)}}
}

func fromBlocks(file string, description body.Body) []changelog.Fragment {
	var fragments []changelog.Fragment
	for _, note := range description.Notes {
		fragments = append(fragments, changelog.Fragment{File: file, Text: note.Text, Kind: note.Kind})
	}
	switch {
	case fragments != nil:
		return fragments
	case description.SaysNone:
		return []changelog.Fragment{{File: file, Text: "NONE"}}
	}
	return broken(file, 1, "the fragment has no note; put it in a fence that is tagged release-note:KIND")
}

// located captures the line and the rest of an error that starts with a place.
var located = lazyregexp.New(`^:(\d{1,9}): (?s)(.*)`)

func fromYAML(file string, text []byte, layout config.Layout) []changelog.Fragment {
	root, err := yamlfile.Document("", text)
	if err != nil {
		match := located.FindStringSubmatch(err.Error())
		if match == nil {
			return broken(file, 1, "%s", strings.TrimLeft(err.Error(), ": "))
		}
		line, _ := strconv.Atoi(match[1]) // it has nine digits at most
		return broken(file, line, "%s", match[2])
	}
	keys := layout.Keys
	for _, key := range []string{keys.Text, keys.Detail, keys.Kind, keys.Scope} {
		if node := yamlfile.Field(root, key); node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode {
			return broken(file, node.Line, "%s must be text; put it in quotes", key)
		}
	}
	value := func(key string) string { return strings.Join(values(yamlfile.Field(root, key)), "") }
	fragment := changelog.Fragment{File: file, Text: tidy(value(keys.Text)), Kind: value(keys.Kind), Scope: inert.Line(value(keys.Scope))}
	if fragment.Text == "" {
		return broken(file, yamlfile.Field(root, keys.Text).Line, "%s is missing or empty; write the note there", keys.Text)
	}
	if len(layout.Kinds) > 0 && !slices.Contains(layout.Kinds, fragment.Kind) {
		return broken(file, yamlfile.Field(root, keys.Kind).Line, "%s is %q; set it to %s", keys.Kind, fragment.Kind, english.Or(layout.Kinds))
	}
	if detail := strings.TrimSpace(inert.Printable(value(keys.Detail))); detail != "" {
		fragment.Text += "\n" + detail
	}
	for _, issue := range values(yamlfile.Field(root, keys.Issues)) {
		number, err := strconv.Atoi(strings.TrimPrefix(issue, "#"))
		if err != nil {
			return broken(file, yamlfile.Field(root, keys.Issues).Line, "%s must be numbers, and has %q", keys.Issues, issue)
		}
		fragment.Issues = append(fragment.Issues, number)
	}
	fragment.Developer = slices.Equal(values(yamlfile.Field(root, keys.Audience)), []string{layout.DeveloperAudience})
	return []changelog.Fragment{fragment}
}

// values returns a list's items, or a single value, less those that are empty.
func values(node *yaml.Node) []string {
	var all []string
	for _, item := range append(yamlfile.Items(node), node) {
		if item.Kind == yaml.ScalarNode && item.Tag != "!!null" && strings.TrimSpace(item.Value) != "" {
			all = append(all, strings.TrimSpace(item.Value))
		}
	}
	return all
}
