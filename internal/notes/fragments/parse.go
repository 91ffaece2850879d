package fragments

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// read returns the notes of one file, or one fragment that says what is wrong with it. One for another component has none.
func (l Layouts) read(files fs.FS, file string) []changelog.Fragment {
	layout, _ := l.of(file)
	text, err := textfile.ReadFS(files, file)
	if err != nil {
		return broken(file, 1, "%v", err)
	}
	var fragments []changelog.Fragment
	switch layout.Format {
	case "yaml":
		fragments = fromYAML(file, text, layout)
	case "blocks":
		fragments = fromBlocks(file, string(text), l.fences)
	default:
		fragments = fromText(file, string(text), layout.hole(file, "kind"))
	}
	// go-changelog reads every file of its folder.
	isRead := layout.Format == "blocks" && fragments[0].Fault == ""
	if !layout.fits(file) && !isRead {
		return broken(file, 1, "the name of a fragment must match %s; rename it", cmp.Or(layout.Pattern, english.Or(layout.Files)))
	}
	for i := range fragments {
		fragments[i].Kind = cmp.Or(fragments[i].Kind, layout.hole(file, "kind"))
		fragments[i].Author = layout.hole(file, "author")
	}
	return fragments
}

// headingMark matches the start of a first line that is a heading, which an entry cannot be.
var headingMark = regexp.MustCompile(`^#{1,6} +(.*?)[ #]*(\n|$)`)

func fromText(file, text, kind string) []changelog.Fragment {
	note := headingMark.ReplaceAllString(tidy(text), "$1$2")
	if note == "" && kind == "misc" {
		note = "NONE" // towncrier's kind for what needs no words
	}
	if note == "" {
		return broken(file, 1, "the fragment is empty; write the note in it")
	}
	return []changelog.Fragment{{File: file, Text: note}}
}

func tidy(text string) string { return body.Tidy(inert.Printable(text)) }

func broken(file string, line int, format string, args ...any) []changelog.Fragment {
	return []changelog.Fragment{{File: file, Line: max(line, 1), Fault: fmt.Sprintf(format, args...)}}
}

// looseFence captures the kind of an opening fence, which go-changelog takes in any form.
var looseFence = regexp.MustCompile("(?m)^```release-?note(?::([^`\\r\\n]*))?[ \\t]*\\r?$")

func plainFence(fence string) string {
	isSeparator := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(looseFence.FindStringSubmatch(fence)[1], isSeparator)
	return strings.TrimSuffix("```release-note:"+strings.Join(words, "-"), ":")
}

func fromBlocks(file, text string, fences body.Fences) []changelog.Fragment {
	description := body.Parse(looseFence.ReplaceAllStringFunc(text, plainFence), fences)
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

func fromYAML(file string, text []byte, layout Layout) []changelog.Fragment {
	root, err := yamlfile.Document(file, text)
	if fault, ok := errors.AsType[*yamlfile.Error](err); ok {
		return broken(file, fault.Line, "%v", fault.Problem)
	}
	if err != nil {
		return broken(file, 1, "%v", err)
	}
	keys := layout.Keys
	for _, key := range []string{keys.Text, keys.Detail, keys.Kind, keys.Scope} {
		if node := yamlfile.Field(root, key); node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode {
			return broken(file, node.Line, "%s must be text; put it in quotes", key)
		}
	}
	value := func(key string) string { return strings.Join(values(yamlfile.Field(root, key)), "") }
	fragment := changelog.Fragment{File: file, Text: tidy(value(keys.Text)), Kind: value(keys.Kind), Scope: inert.Line(value(keys.Scope))}
	fragment.Fields = fieldsOf(root)
	if project := value(keys.Project); project != "" && layout.project != "" {
		if project != layout.project {
			return nil
		}
		fragment.IsForComponent = true
	} else {
		fragment.Scope = cmp.Or(fragment.Scope, inert.Line(project))
	}
	kind := layout.tool.kind(fragment.Kind)
	fragment.VersionStep = kind.versionStep
	if fragment.Text == "" && kind.needsNoText {
		fragment.Text = tidy(withoutText(kind, root))
	}
	if fragment.Text == "" {
		return broken(file, yamlfile.Field(root, keys.Text).Line, "%s is missing or empty; write the note there", keys.Text)
	}
	if len(layout.Kinds) > 0 && keys.Kind != "" && !slices.Contains(layout.Kinds, fragment.Kind) {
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
	audiences := values(yamlfile.Field(root, keys.Audience))
	if audiences == nil {
		audiences = layout.tool.defaultAudiences
	}
	fragment.Developer = slices.Equal(audiences, []string{layout.DeveloperAudience})
	fragment.Kind = cmp.Or(kind.label, fragment.Kind)
	return []changelog.Fragment{fragment}
}

// withoutText returns what a fragment says whose kind needs no text, as in "Dependency: certs 1.2".
func withoutText(kind toolKind, root *yaml.Node) string {
	var words []string
	for _, value := range yamlfile.Pairs(yamlfile.Field(root, "custom")) {
		words = append(words, values(value)...)
	}
	return strings.TrimSuffix(kind.label+": "+strings.Join(words, " "), ": ")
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

// fieldsOf returns the values of a fragment by their keys. Those one level down count too, as changie keeps them under "custom".
func fieldsOf(root *yaml.Node) map[string]string {
	fields := map[string]string{}
	for key, value := range yamlfile.Pairs(root) {
		fields[key.Value] = strings.Join(values(value), ", ")
		for inner, value := range yamlfile.Pairs(value) {
			fields[inner.Value] = cmp.Or(fields[inner.Value], strings.Join(values(value), ", "))
		}
	}
	return fields
}
