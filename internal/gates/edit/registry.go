package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// entriesKey matches all from the key of a gate's entries up to the first of them.
var entriesKey = regexp.MustCompile(`\b(?:specs|versionedSpecs):[\s\[-]*$`)

func (e Editor) addToRegistry(gate featuregates.Gate, entry string, model decl.Declaration, list List) (Files, error) {
	text := e.Texts(model.File)
	if IsKubernetesList(text, model) && (gate.Description != "" || gate.Owners != nil || gate.Links != nil) {
		return nil, fmt.Errorf("%s is in Kubernetes' format, which has no field for a description, an owner or a link; leave them out", model.File)
	}
	indent := "\n" + strings.Repeat(" ", model.Whole.Start.Column-1)
	inBraces := text[model.Whole.Start.Offset] == '{'
	fields := []string{"name: " + flowScalar(gate.Name)}
	if gate.Description != "" {
		fields = append(fields, "description: "+flowScalar(strings.Join(wrap(gate.Description), " ")))
	}
	for i, values := range [][]string{gate.Owners, gate.Links} {
		if key := []string{"owners", "links"}[i]; values != nil {
			fields = append(fields, key+":"+listLike(text, key, values, inBraces))
		}
	}
	opening, _ := e.frame(model)
	if strings.Contains(opening, "[") {
		entry += "]"
	}
	fields = append(fields, opening+entry)
	record := strings.Join(fields, indent)
	if inBraces {
		record = "{" + strings.Join(fields, ", ") + "}"
	}
	edits := Files{}
	return edits, e.insert(edits, list, gate.Name, textedit.Lead(text, model.Whole.Start.Offset)+record+"\n")
}

// flowScalar has the quotes that a text needs, within brackets or outside them.
func flowScalar(text string) string {
	encoded, _ := yaml.Marshal(text) // a string cannot fail
	plain := strings.TrimSpace(string(encoded))
	if plain == text && strings.ContainsAny(text, ",[]{}?") {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return plain
}

// listLike writes a list with dashes if the file has one under that key, and otherwise in brackets.
func listLike(text []byte, key string, values []string, inBraces bool) string {
	var items []string
	for _, value := range values {
		items = append(items, flowScalar(value))
	}
	if dashed := regexp.MustCompile(key + `:\r?(\n *- )`).FindSubmatch(text); dashed != nil && !inBraces {
		return string(dashed[1]) + strings.Join(items, string(dashed[1]))
	}
	return " [" + strings.Join(items, ", ") + "]"
}

// MarkRemoved is Remove for a registry that keeps the gates which are gone.
func (e Editor) MarkRemoved(d decl.Declaration) (Files, error) {
	if e.Building.IsZero() {
		return nil, ErrNoVersion
	}
	text := e.Texts(d.File)
	removed := "removed: " + e.styleOf(d).versionText(e.Building)
	if text[d.Whole.Start.Offset] == '{' {
		return Files{d.File: {textedit.Insert(d.Whole.End.Offset-1, ", "+removed)}}, nil
	}
	line := strings.Repeat(" ", d.Whole.Start.Column-1) + removed + "\n"
	return Files{d.File: {textedit.InsertLines(text, textedit.LineEnd(text, d.Whole.End.Offset), line)}}, nil
}

// dropDependency takes a gate out of another's dependsOn. It returns nil if that does not name it, or does so in a form that is not known.
func dropDependency(text []byte, d decl.Declaration, name string) []textedit.Edit {
	if !slices.Contains(d.DependsOn(featuregates.Version{}), name) {
		return nil
	}
	item := `["']?` + regexp.QuoteMeta(name) + `["']?`
	const rest = `[ \t]*(?:#.*)?\r?(?:\n|$)`
	// The group of each form is what goes.
	forms := []string{`(?m)(^ *- +` + item + rest + `)`, `[\[,]\s*(` + item + `\s*,\s*)`, `(,\s*` + item + `)\s*\]`}
	if len(d.Dependencies) == 1 {
		list := `dependsOn:\s*(?:\[\s*` + item + `\s*\]|- +` + item + `)`
		forms = []string{`(?m)(^ *` + list + rest + `)`, `(,\s*` + list + `)`}
	}
	start := d.Whole.Start.Offset
	record := text[start:textedit.LineEnd(text, d.Whole.End.Offset)]
	for _, form := range forms {
		if at := regexp.MustCompile(form).FindSubmatchIndex(record); at != nil {
			return []textedit.Edit{{Start: start + at[2], End: start + at[3]}}
		}
	}
	return nil
}
