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
		Name:     "note-style",
		Severity: lint.Note,
		Summary:  "A note is not in the style of a changelog.",
		Doc:      "It starts in the present tense, has no final stop, leaves a gate or a flag outside backticks, or still holds text from the template. Only blocks are judged.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		for _, note := range pr.notes {
			if note.From != "" {
				continue // titles and fragments have a style of their own
			}
			if faults := styleFaults(in, note.Text); faults != nil {
				pass.Report(finding(pr.Number, "the note needs an edit: %s", strings.Join(faults, "; ")))
			}
		}
	}),
}

var (
	// firstWords matches the two words that follow any "component: " prefix.
	firstWords = regexp.MustCompile(`^(?:[\w /-]{1,30}: )?([A-Za-z]+) (\w*)`)
	// verb lists only words that seldom start a note as nouns.
	verb = regexp.MustCompile(`^(add|allow|avoid|bump|change|correct|deprecate|disable|drop|enable|ensure|expose|extend|fix|graduate|implement|improve|increase|introduce|` +
		`lock|make|migrate|move|prevent|promote|reduce|refactor|remove|rename|replace|resolve|revert|update|upgrade)(?:e?s)?$`)
	notProse  = regexp.MustCompile("(?s)```.*?```|`[^`]*`|https?://\\S+")
	flagName  = regexp.MustCompile(`(?:^|[\s("'])(--[a-z][a-z0-9-]+)`)
	finalStop = regexp.MustCompile("(?:[.!?][)\"'*_`]*|```|https?://\\S+|\n\\s*[-*] .*)$")
)

func styleFaults(in *input, note string) []string {
	var faults []string
	if written, past := presentTense(note); written != "" {
		faults = append(faults, fmt.Sprintf("start with %q, not %q", past, written))
	}
	if !finalStop.MatchString(note) {
		faults = append(faults, "end it with a full stop")
	}
	if bare := bareNames(in, note); bare != nil {
		faults = append(faults, "put "+english.List(bare)+" in backticks")
	}
	isLeftOver := func(line string) bool { return isTemplateProse(line, in.Template) }
	if slices.ContainsFunc(strings.Split(note, "\n"), isLeftOver) {
		faults = append(faults, "delete the template's text")
	}
	return faults
}

// presentTense returns the verb that a note starts with, and its past tense. Both are empty for any other start.
func presentTense(note string) (written, past string) {
	words := firstWords.FindStringSubmatch(note)
	if words == nil || words[2] == "to" || words[2] == "of" { // in "Changes to…" the word is a noun
		return "", ""
	}
	match := verb.FindStringSubmatch(strings.ToLower(words[1]))
	if match == nil {
		return "", ""
	}
	irregular := map[string]string{"drop": "dropped", "make": "made"}
	past = cmp.Or(irregular[match[1]], strings.TrimSuffix(match[1], "e")+"ed")
	return words[1], strings.ToUpper(past[:1]) + past[1:]
}

// bareNames returns the gates and flags that a note leaves outside backticks.
func bareNames(in *input, note string) []string {
	prose := notProse.ReplaceAllString(note, " ")
	called := namesIn(gatePhrase, prose)
	var bare []string
	for _, name := range mixedCase.FindAllString(prose, -1) {
		isAcronym := name == strings.ToUpper(name)
		if in.isGate(name) || slices.Contains(called, name) && !isAcronym {
			bare = append(bare, name)
		}
	}
	for _, match := range flagName.FindAllStringSubmatch(prose, -1) {
		bare = append(bare, match[1])
	}
	slices.Sort(bare)
	return slices.Compact(bare)
}
