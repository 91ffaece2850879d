package noterules

import (
	"regexp"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/titles"
)

var missingPrefix = rule{
	Rule: lint.Rule{
		Name:     "missing-prefix",
		Severity: lint.Error,
		Summary:  "A title lacks the prefix that the project asks for.",
		Doc:      "It runs where `notes.titles.require` is set. Bots, backports and reverts have their titles made for them, and are not judged.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		if !lacksPrefix(in, pr) {
			return
		}
		f := finding(pr.Number, "the title must start with a %s that says what kind of change it is, like this", in.Config.Notes.Titles.Require)
		f.Detail = in.sampleTitle(in.parseTitle(pr).Text)
		pass.Report(f)
	}),
}

var revertTitle = regexp.MustCompile(`^(?:Revert "|Reapply "|revert[:(])`)

func lacksPrefix(in *input, pr *pull) bool {
	conventions := in.Config.Notes
	if conventions.Titles.Require == "" || pr.Title == "" {
		return false
	}
	title := in.parseTitle(pr)
	isMadeForIt := conventions.IsBot(pr.Author) || pr.BackportOf() != nil || revertTitle.MatchString(title.Text)
	hasPrefix := title.HasType
	if conventions.Titles.Require == "symbol" {
		hasPrefix = title.HasSymbol
	}
	return !hasPrefix && !isMadeForIt && pr.reason != changelog.ReasonNone
}

func (in *input) parseTitle(pr *pull) titles.Title {
	return titles.Prefixes{Types: in.Config.Notes.Titles.Types, Symbols: in.Config.Notes.Titles.Symbols}.Parse(pr.Title)
}
