package noterules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
)

var noteStyle = rule{
	Rule: lint.Rule{
		Name: "note-style", Severity: lint.Note,
		Summary: "A note is not in the style of a changelog.",
		Doc:     "It starts in the present tense, has no final stop, leaves a gate or a flag outside backticks, or still holds text from the template.",
	},
	each: func(p *pass, pr *pull) {
		for _, note := range pr.notes {
			if faults := p.styleFaults(note.Text); faults != nil {
				p.reportf(pr.Number, "the note needs an edit: %s", strings.Join(faults, "; "))
			}
		}
	},
}

var (
	firstWord = regexp.MustCompile(`^(?:[\w /-]{1,30}: )?([A-Za-z]+) (\w*)`)
	// Only words that seldom start a note as nouns.
	verb = regexp.MustCompile(`^(add|allow|avoid|bump|change|correct|deprecate|disable|drop|enable|ensure|expose|extend|fix|graduate|implement|improve|increase|introduce|` +
		`lock|make|migrate|move|prevent|promote|reduce|refactor|remove|rename|replace|resolve|revert|update|upgrade)(?:e?s)?$`)
	notProse  = regexp.MustCompile("(?s)```.*?```|`[^`]*`|https?://\\S+")
	flagName  = regexp.MustCompile(`(?:^|[\s("'])(--[a-z][a-z0-9-]+)`)
	finalStop = regexp.MustCompile("(?:[.!?][)\"'*_`]*|```|https?://\\S+|\n\\s*[-*] .*)$")
)

func (p *pass) styleFaults(note string) []string {
	var faults []string
	if first := firstWord.FindStringSubmatch(note); first != nil && first[2] != "to" && first[2] != "of" {
		if match := verb.FindStringSubmatch(strings.ToLower(first[1])); match != nil {
			faults = append(faults, fmt.Sprintf("start with %q, not %q", pastTense(match[1]), first[1]))
		}
	}
	if !finalStop.MatchString(note) {
		faults = append(faults, "end it with a full stop")
	}
	prose := notProse.ReplaceAllString(note, " ")
	var bare []string
	for _, name := range mixedCase.FindAllString(prose, -1) {
		if _, isGate := p.After.Lookup(name); isGate || slices.Contains(calledGates(prose), name) && name != strings.ToUpper(name) {
			bare = append(bare, name)
		}
	}
	for _, match := range flagName.FindAllStringSubmatch(prose, -1) {
		bare = append(bare, match[1])
	}
	if slices.Sort(bare); bare != nil {
		faults = append(faults, "put "+english.List(slices.Compact(bare))+" in backticks")
	}
	if slices.ContainsFunc(strings.Split(note, "\n"), p.isTemplateProse) {
		faults = append(faults, "delete the template's text")
	}
	return faults
}

func pastTense(verb string) string {
	past := cmp.Or(map[string]string{"drop": "dropped", "make": "made"}[verb], strings.TrimSuffix(verb, "e")+"ed")
	return strings.ToUpper(past[:1]) + past[1:]
}
