package noterules

import (
	"fmt"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingNote = rule{
	Rule: lint.Rule{
		Name:     "missing-note",
		Severity: lint.Error,
		Summary:  "A pull request has no release note, and does not say NONE.",
		Doc: "The `release-note-none` label also answers it. A backport may leave its block empty, and takes the note of its original. " +
			"Where notes are fragments, a title such as `chore: …` or `docs: …` answers it too. " +
			"Dependency bots and the authors in `notes.exempt.authors` need no note.",
	},
	Run: eachPull(func(in *input, pr *pull, pass *lint.Pass) {
		isMalformed := pr.strayNote != "" && lint.Severities(in.Config.Rules).Enabled(malformedNote.Rule)
		if pr.reason != changelog.ReasonNoNote || isMalformed || in.Config.Notes.IsExempt(pr.PullRequest) {
			return
		}
		pass.Report(askForNote(in, pr))
	}),
}

func askForNote(in *input, pr *pull) lint.Finding {
	const note = "Say what changes for users."
	f := finding(pr.Number, "the description has no release note; say what changes for users in a release-note block, or write NONE in it")
	f.Detail = in.block("NONE")
	switch {
	case in.firstSource() == changelog.FromFragments:
		f.Message = "it adds no fragment; add a file like this, or the label " + in.Config.Notes.Labels.None + " if nothing changes for users"
		f.Detail = in.sample(pr.Number, note)
	case in.firstSource() == changelog.FromTitles:
		f.Message = "the title is the release note, and it says nothing; write it like this"
		f.Detail = in.sample(pr.Number, note)
	case pr.description.Placeholder != "":
		f.Message = fmt.Sprintf("the release note is only the placeholder %q; say what changes for users, or write NONE", pr.description.Placeholder)
	}
	return f
}
