package config

import (
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/testutil/golden"
	"github.com/gatelog/gatelog/internal/text/inert"
)

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"gates: {ignore: ['docs/[old']}":                                                  `close its brackets`,
		"\ngates:\n  removalWindw: 2":                                                     `c.yaml:3: unknown key "removalWindw"; the nearest known here is "removalWindow"`,
		"gates:\n  paths: pkg":                                                            "c.yaml:2: paths must be a list",
		"gates:\n  registry: ../gates.yaml":                                               "c.yaml:2: gates.registry: \"../gates.yaml\" is outside the repository",
		"rules:\n  alpha-of: off":                                                         `c.yaml:2: rules.alpha-of: there is no such rule; the nearest is "alpha-on"`,
		"rules:\n  alpha-on: fatal":                                                       `c.yaml:2: rules.alpha-on: "fatal" is not one of`,
		"release: soon":                                                                   `c.yaml:1: release: "soon" is not a version`,
		"schemaVersion: 2":                                                                "upgrade gatelog",
		"apiURL: https://example.com":                                                     `unknown key "apiURL"`,
		"exports:\n  - {format: markdown}":                                                "an export has no output",
		"release: 1.2\nrelease: 1.3":                                                      "c.yaml:2: invalid YAML",
		"notes:\n  from: [title]":                                                         `c.yaml:2: notes.from: "title" is not one of`,
		"notes: {titles: {skip: ['(']}}":                                                  "notes.titles.skip: error parsing regexp",
		"notes: {titles: {types: {Feat: feature}}}":                                       "notes.titles.types.Feat: write it in lower case",
		"fragments:\n  own: {folder: news, format: yaml}":                                 "c.yaml:2: fragments.own.keys: name the key",
		"fragments: {own: {folder: ../news, format: text}}":                               "outside the repository",
		"components:\n  api: {path: ../api}":                                              "c.yaml:2: components.api.path: \"../api\" is outside",
		"components: {api: {tagPrefix: 'api/v*'}}":                                        "only what stands before the version",
		"changelog: {heading: 'Release of {date}'}":                                       "add {version} or {number}",
		"changelog: {file: '{tag}.md'}":                                                   `changelog.file: "{tag}" is not one of {version}`,
		"changelog: {source: git}":                                                        `changelog.source: "git" is not one of`,
		"gates:\n  declarations:\n    own: {match: 'add($name'}":                          "c.yaml:3: gates.declarations.own: match: it is not Go",
		"gates: {declarations: {own: {match: add($id)}}}":                                 "there is no hole $id",
		"gates: {declarations: {own: {match: add($_)}}}":                                  "match has no $name",
		"gates: {declarations: {own: {match: $name}}}":                                    "would fit almost anything",
		"gates: {declarations: {own: {match: add($name), stages: {A: Alpha}}}}":           "match has no $stage",
		"gates: {declarations: {own: {match: 'add($name, $stage)', stages: {A: Gamma}}}}": `"Gamma" is no state`,
		"a: &a [*a]":                            "over the limit",
		"release: " + strings.Repeat("[", 5000): "c.yaml",
	} {
		if _, err := Parse("c.yaml", []byte(text), []string{"alpha-on"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestSettingsLieOverTheDefaults(t *testing.T) {
	c, err := Parse("c.yaml", []byte("\ufeffrelease: 1.30\r\nnotes:\r\n  spellings: {tas: TAS}\r\ngates:\r\nrules:\r\n  alpha-on: off\r\n"), []string{"alpha-on"})
	if err != nil || c.Release != "1.30" || c.Notes.Spellings["api"] != "API" || c.Notes.Spellings["tas"] != "TAS" || c.Gates.RemovalWindow != 3 || c.Rules["alpha-on"] != "off" {
		t.Errorf("got %+v, %v", c, err)
	}
}

type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	// Others is false for a struct, and a schema for a map.
	Others json.RawMessage `json:"additionalProperties,omitempty"`
}

// The schema is made from the Config type and the manual's table, so none of the three can drift.
func TestSchemaAndManualCoverEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	meanings := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z][\\w.]*)` \\|.*\\| (.*) \\|$").FindAllStringSubmatch(string(manual), -1) {
		meanings[row[1]] = row[2]
	}
	enums := map[string][]string{
		"changelog.groupBy": render.Groupings(), "notes.from[]": {"blocks", "titles", "fragments"},
		"notes.titles.require": {"type", "symbol"}, "fragments[].format": {"yaml", "text", "blocks"}, "notes.shipped": {"keep", "mark", "drop"},
		"rules[]": {"error", "warning", "note", "off"}, "exports[].format": ExportFormats(),
		"components[].exports[].format": ExportFormats(), "changelog.source": {"github", "commits"},
	}
	var describe func(key string, typ reflect.Type) *schema
	describe = func(key string, typ reflect.Type) *schema {
		s := &schema{Description: meanings[key], Enum: enums[key]}
		delete(meanings, key)
		if s.Description == "" && typ.Kind() != reflect.Struct && !strings.Contains(key, "[]") {
			t.Errorf("the manual does not describe %s", key)
		}
		switch typ.Kind() {
		case reflect.Struct:
			s.Type = []string{"object", "null"}
			s.Properties = map[string]*schema{}
			s.Others = json.RawMessage("false")
			for field := range typ.Fields() {
				name := field.Tag.Get("yaml")
				if name != "-" {
					s.Properties[name] = describe(strings.TrimPrefix(key+"."+name, "."), field.Type)
				}
			}
		case reflect.Map:
			s.Type = []string{"object", "null"}
			s.Others, _ = json.Marshal(describe(key+"[]", typ.Elem()))
		case reflect.Slice:
			s.Type = []string{"array"}
			s.Items = describe(key+"[]", typ.Elem())
		case reflect.Bool:
			s.Type = []string{"boolean"}
		case reflect.String:
			s.Type = []string{"string"}
			if key == "release" {
				s.Type = append(s.Type, "number")
			}
		default:
			s.Type = []string{"integer"}
		}
		return s
	}
	root := describe("", reflect.TypeFor[Config]())
	root.Dialect, root.Description = "http://json-schema.org/draft-07/schema#", "Settings for gatelog, in .gatelog.yaml"
	if len(meanings) > 0 {
		t.Errorf("the manual describes keys that do not exist: %v", meanings)
	}
	text, _ := inert.JSON(root)
	golden.Check(t, "../../data/config.schema.json", string(text))
}
