// Package pattern describes a way of declaring gates as a piece of Go with holes, and finds it in source.
package pattern

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/featuregates"
)

// Hole is a part of a declaration that a pattern captures.
type Hole string

// The holes. A pattern writes them as $name, and $_ for what it does not care about.
const (
	Name        Hole = "name"
	Stage       Hole = "stage"
	Default     Hole = "default"
	Locked      Hole = "locked"
	Link        Hole = "link"
	Description Hole = "description"
	Owner       Hole = "owner"
	// Message says why a gate is deprecated.
	Message  Hole = "message"
	anything Hole = "_"
)

// Settings are a pattern as a config has it.
type Settings struct {
	// Match is the piece of Go. An empty one turns a built-in pattern off.
	Match string `yaml:"match"`
	// Stages give a state, such as "Beta, on", for each word that $stage may hold. A word may have wildcards.
	Stages map[string]string `yaml:"stages"`
	// NamedFor is for a shape that much else has too. The package, variable or function must have this word in its name.
	NamedFor string `yaml:"namedFor"`
	// IfPackageHas is another piece of Go, without which in the package the pattern does not apply.
	IfPackageHas string `yaml:"ifPackageHas"`
	// Syntax is how the program takes settings of these gates.
	Syntax featuregates.Syntax `yaml:"syntax"`
}

// Pattern is ready to match.
type Pattern struct {
	Name string
	// NamedFor is in lower case.
	NamedFor string
	Syntax   featuregates.Syntax

	match ast.Node
	// condition may be nil.
	condition ast.Node
	states    map[string]featuregates.Spec
	// words are texts that a file must all have for the pattern to match there, longest first.
	words []string
}

// All returns a project's own patterns, and then the built-in ones that it has not replaced. Each group is in the order of its names.
func All(own map[string]Settings) ([]Pattern, error) {
	var builtIn map[string]Settings
	if err := yaml.Unmarshal(data.Declarations(), &builtIn); err != nil {
		return nil, err
	}
	for name := range own {
		delete(builtIn, name)
	}
	var all []Pattern
	for _, group := range []map[string]Settings{own, builtIn} {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			if group[name].Match == "" {
				continue
			}
			p, err := Compile(name, group[name])
			if err != nil {
				return nil, err
			}
			all = append(all, p)
		}
	}
	return all, nil
}

// Compile checks a pattern.
func Compile(name string, s Settings) (p Pattern, err error) {
	p = Pattern{Name: name, NamedFor: strings.ToLower(s.NamedFor), Syntax: s.Syntax, states: map[string]featuregates.Spec{}}
	p.match, err = parse(s.Match)
	if err != nil {
		return p, fmt.Errorf("match: %w", err)
	}
	if s.IfPackageHas != "" {
		p.condition, err = parse(s.IfPackageHas)
		if err != nil {
			return p, fmt.Errorf("ifPackageHas: %w", err)
		}
	}
	for _, word := range slices.Sorted(maps.Keys(s.Stages)) {
		p.states[word], err = parseState(s.Stages[word])
		if err != nil {
			return p, fmt.Errorf("stages: %w", err)
		}
	}
	p.words = longestFirst(requiredWords(p.match))
	switch {
	case !strings.Contains(s.Match, "$name"):
		return p, errors.New("match has no $name; put that where the gate's name stands")
	case len(p.words) == 0:
		return p, errors.New("match would fit almost anything; name the function or the type that declares a gate")
	case len(s.Stages) > 0 && !p.HasStage():
		return p, errors.New("there are stages, and match has no $stage; put that where the stage stands")
	}
	return p, nil
}

// holePrefix makes a hole a Go identifier.
const holePrefix = "gatelogHole"

var holeWord = regexp.MustCompile(`\$\w*`)

// parse reads an expression, or one constant or variable.
func parse(text string) (ast.Node, error) {
	holes := []Hole{Name, Stage, Default, Locked, Link, Description, Owner, Message, anything}
	for _, word := range holeWord.FindAllString(text, -1) {
		if !slices.Contains(holes, Hole(word[1:])) {
			return nil, fmt.Errorf("there is no hole %s; use $name, $stage, $default, $locked, $link, $description, $owner, $message or $_", word)
		}
	}
	text = strings.TrimSpace(strings.ReplaceAll(text, "$", holePrefix))
	if !strings.HasPrefix(text, "const ") && !strings.HasPrefix(text, "var ") {
		expr, err := parser.ParseExpr(text)
		return expr, explain(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+text, parser.SkipObjectResolution)
	if err != nil {
		return nil, explain(err)
	}
	specs := file.Decls[0].(*ast.GenDecl).Specs
	if len(specs) != 1 {
		return nil, errors.New("write one constant or variable")
	}
	return specs[0], nil
}

func explain(err error) error {
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		const advice = "write a call, a literal with its type, or `const $_ Type = $name`"
		return fmt.Errorf("it is not Go (%s); %s", strings.ReplaceAll(list[0].Msg, holePrefix, "$"), advice)
	}
	return err
}

func parseState(text string) (spec featuregates.Spec, err error) {
	for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(text, ",", " "))) {
		switch word {
		case "on", "off":
			spec.Default = word == "on"
		case "locked":
			spec.Locked = true
		default:
			if spec.Stage.UnmarshalText([]byte(word)) != nil {
				return spec, fmt.Errorf(`%q is no state; write it as "Beta, on", "GA, locked on" or "off"`, text)
			}
		}
	}
	return spec, nil
}

// HasStage reports whether the pattern has a hole for the stage.
func (p Pattern) HasStage() bool {
	for node := range ast.Preorder(p.match) {
		if holeOf(node) == Stage {
			return true
		}
	}
	return false
}

// State returns what the words in $stage stand for. Of several, the furthest stage counts.
// With none that it knows, the empty word's state does. A pattern with no table takes gatelog's own stages.
func (p Pattern) State(words []string) (state featuregates.Spec, known bool) {
	order := []featuregates.Stage{"", featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated}
	consider := func(spec featuregates.Spec) {
		if !known || slices.Index(order, spec.Stage) > slices.Index(order, state.Stage) {
			state, known = spec, true
		}
	}
	for _, word := range words {
		for _, key := range slices.Sorted(maps.Keys(p.states)) {
			if fits, _ := path.Match(key, word); fits { // a broken wildcard fits nothing
				consider(p.states[key])
			}
		}
		var own featuregates.Spec
		if len(p.states) == 0 && own.Stage.UnmarshalText([]byte(word)) == nil {
			consider(own)
		}
	}
	if fallback, ok := p.states[""]; ok && !known {
		return fallback, true
	}
	return state, known || len(words) == 0 && len(p.states) == 0
}
