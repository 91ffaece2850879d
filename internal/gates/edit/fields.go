package edit

import (
	"go/ast"
	"go/parser"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/textedit"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// literal is the text of one entry: a struct in Go, or a mapping in YAML.
type literal struct {
	text string
	isGo bool
	// column is how far the entry is from the start of its line, which YAML needs to know.
	column int
}

// field is one "name: value", as offsets in a literal.
type field struct {
	name              string
	start, value, end int
}

// fields returns nil for an entry that is only a name, or whose fields have none.
func (l literal) fields() []field {
	if l.isGo {
		return l.goFields()
	}
	return l.yamlFields()
}

func (l literal) goFields() []field {
	const typeName = "T" // most entries leave theirs out
	expr, _ := parser.ParseExpr(typeName + l.text)
	composite, ok := expr.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	var fields []field
	for _, element := range composite.Elts {
		pair, isPair := element.(*ast.KeyValueExpr)
		if !isPair {
			return nil
		}
		shift := int(composite.Pos()) + len(typeName)
		f := field{start: int(pair.Pos()) - shift, value: int(pair.Value.Pos()) - shift, end: int(pair.End()) - shift}
		f.name = l.text[f.start : int(pair.Key.End())-shift]
		fields = append(fields, f)
	}
	return fields
}

// scalar matches a value on one line, with any quotes.
var scalar = regexp.MustCompile(`^(?:"[^"]*"|'[^']*'|[^\s,}]*)`)

func (l literal) yamlFields() []field {
	padded := strings.Repeat(" ", l.column) + l.text
	root, err := yamlfile.Document("", []byte(padded))
	if err != nil {
		return nil
	}
	lines := slices.Collect(strings.Lines(padded))
	offsetOf := func(node *yaml.Node) int {
		return len(strings.Join(lines[:node.Line-1], "")) + node.Column - 1 - l.column
	}
	var fields []field
	for key, value := range yamlfile.Pairs(root) {
		f := field{name: key.Value, start: offsetOf(key), value: offsetOf(value)}
		f.end = f.value + len(scalar.FindString(l.text[f.value:]))
		fields = append(fields, f)
	}
	return fields
}

func indexOf(fields []field, name string) int {
	return slices.IndexFunc(fields, func(f field) bool { return f.name == name })
}

// get returns a field's value as it is written, or "".
func (l literal) get(name string) string {
	fields := l.fields()
	if i := indexOf(fields, name); i >= 0 {
		return l.text[fields[i].value:fields[i].end]
	}
	return ""
}

func (l literal) edited(edit textedit.Edit) literal {
	l.text = string(textedit.Apply([]byte(l.text), edit))
	return l
}

// set gives a field a value. A new one goes before the first of some others that the literal has, or else last.
func (l literal) set(name, value string, before []string) literal {
	fields := l.fields()
	if i := indexOf(fields, name); i >= 0 {
		return l.edited(textedit.Edit{Start: fields[i].value, End: fields[i].end, Text: value})
	}
	pair := name + ": " + value
	if quote := l.text[fields[0].start]; quote == '"' {
		pair = `"` + name + `": ` + value
	}
	if i := slices.IndexFunc(fields, func(f field) bool { return slices.Contains(before, f.name) }); i >= 0 {
		return l.edited(textedit.Insert(fields[i].start, pair+l.separator()))
	}
	end := fields[len(fields)-1].end
	if l.isGo && strings.Contains(l.text[end:], "\n") {
		return l.edited(textedit.Insert(textedit.LineEnd([]byte(l.text), end), pair+",\n")) // past any comment
	}
	return l.edited(textedit.Insert(end, l.separator()+pair))
}

// separator is what stands between two fields.
func (l literal) separator() string {
	first := l.fields()[0]
	switch {
	case !l.isGo && !strings.HasPrefix(l.text, "{"):
		return "\n" + strings.Repeat(" ", l.column)
	case strings.Contains(l.text[:first.start], "\n"):
		return ",\n" + textedit.Lead([]byte(l.text), first.start)
	}
	return ", "
}

func (l literal) without(name string) literal {
	fields := l.fields()
	switch i := indexOf(fields, name); {
	case i < 0 || len(fields) == 1:
		return l
	case i == 0:
		return l.edited(textedit.Edit{Start: fields[0].start, End: fields[1].start})
	default:
		return l.edited(textedit.Edit{Start: fields[i-1].end, End: fields[i].end})
	}
}
