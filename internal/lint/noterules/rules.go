// Package noterules checks what pull requests say, against themselves and
// against the gates. Each rule_*.go file holds one rule, and all lists them.
package noterules

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

// A rule looks either at each pull request or at the whole.
type rule struct {
	lint.Rule
	each  func(*pass, *pull)
	whole func(*pass)
}

func all() []rule {
	return []rule{
		missingNote, malformedNote, missingKind, missingSIG, unknownLabel, deprecationNeedsNote,
		missingKEPLink, gateChangeUnnoted, gateMisnamed, gateClaim, noteStyle,
		ignoredNote, revertedNote, idleMap, staleMap, invalidConfig,
	}
}

// Rules describes every rule.
func Rules() []lint.Rule {
	var rules []lint.Rule
	for _, r := range all() {
		rules = append(rules, r.Rule)
	}
	return rules
}

// Input is one pull request, or all those of a release.
type Input struct {
	// Release holds the notes after edits, the omissions, and the gate changes.
	Release changelog.Release
	Pulls   []changelog.PullRequest
	Maps    []maps.Map
	// Before and After are the gates at the two ends.
	Before, After featuregates.Registry
	// Declarations give the gates' identifiers and places at the later end.
	Declarations []decl.Declaration
	// Source returns a file at the later end. It may be nil.
	Source func(name string) ([]byte, error)
	// Steps holds, by pull request, the changes that it alone made.
	Steps map[int][]featuregates.Change
	// Single is set when the later end is one pull request's own code.
	Single bool
	// Template is the project's pull request template, if it has one.
	Template string
	// Unlinked names the gates for which missing-kep has already fired.
	Unlinked []string
	// Foreign reports whether a name is that of another project's gate.
	Foreign func(name string) bool
	// Building is the version in development, if it is known.
	Building featuregates.Version
	Config   config.Config
	// ConfigError is what is wrong with the config that a pull request leaves behind.
	ConfigError error
}

// pull is one pull request and its fate.
type pull struct {
	changelog.PullRequest
	body  body.Body
	notes []changelog.Note
	// reason is empty if it has notes.
	reason changelog.Reason
}

type pass struct {
	Input
	pulls    []*pull
	byNumber map[int]*pull
	labels   knownLabels
	rule     lint.Rule
	findings []lint.Finding
}

// Check runs every rule that is on.
func Check(in Input) []lint.Finding {
	p := &pass{Input: in, byNumber: map[int]*pull{}}
	for _, pr := range in.Pulls {
		p.byNumber[pr.Number] = &pull{PullRequest: pr, body: body.Parse(pr.Body)}
		p.pulls = append(p.pulls, p.byNumber[pr.Number])
	}
	for _, note := range in.Release.Notes {
		if pr := p.byNumber[note.PR]; pr != nil && !note.Developer {
			pr.notes = append(pr.notes, note)
		}
	}
	for _, omission := range in.Release.Omitted {
		if pr := p.byNumber[omission.PR]; pr != nil {
			pr.reason = omission.Reason
		}
	}
	// What was taken back, listed twice or left out on purpose needs nobody's attention.
	p.pulls = slices.DeleteFunc(p.pulls, func(pr *pull) bool {
		return pr.reason != "" && pr.reason != changelog.ReasonNone && pr.reason != changelog.ReasonNoNote
	})
	p.labels = p.findKnownLabels()
	for _, r := range all() {
		if p.rule = r.Rule; !p.enabled(r.Rule) {
			continue
		}
		if r.whole != nil {
			r.whole(p)
			continue
		}
		for _, pr := range p.pulls {
			r.each(p, pr)
		}
	}
	lint.Sort(p.findings)
	return p.findings
}

func (p *pass) enabled(r lint.Rule) bool { return lint.Severities(p.Config.Rules).Enabled(r) }

func (p *pass) reportf(pr int, format string, args ...any) {
	p.add(pr, lint.Finding{Message: fmt.Sprintf(format, args...)})
}

func (p *pass) add(pr int, f lint.Finding) {
	if d, _ := p.declaration(f.Gate); d.Comment.Waives(p.rule.Name) {
		return
	}
	if pr != 0 {
		f.PR = &pr
	}
	p.findings = append(p.findings, lint.Severities(p.Config.Rules).Stamp(p.rule, f))
}

// addAtGate puts a finding on the newest entry of its gate, if that still exists.
func (p *pass) addAtGate(pr int, f lint.Finding) {
	if d, ok := p.declaration(f.Gate); ok && p.Source != nil {
		at := d.Entries[len(d.Entries)-1].Start
		text, _ := p.Source(at.Filename) // a finding stands without its line
		f.File, f.Line, f.Column, f.Source = at.Filename, at.Line, at.Column, lint.SourceLine(text, at.Line)
	}
	p.add(pr, f)
}

func (p *pass) declaration(gate string) (decl.Declaration, bool) {
	i := slices.IndexFunc(p.Declarations, func(d decl.Declaration) bool { return d.Name == gate })
	if i < 0 {
		return decl.Declaration{}, false
	}
	return p.Declarations[i], true
}

func block(note string) string { return "```release-note\n" + note + "\n```" }
