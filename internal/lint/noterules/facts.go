package noterules

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

// Facts are all that the rules are told, of one pull request or of all those of a release.
type Facts struct {
	// Release holds the notes after edits, the omissions, and the gate changes.
	Release changelog.Release
	// Pulls are in the order in which they merged, with any commits that belong to none.
	Pulls []changelog.Merge
	Maps  []maps.Map
	// Before and After are the gates at the two ends.
	Before, After featuregates.Registry
	// Declarations give the gates' identifiers, comments and places at the later end.
	Declarations []decl.Declaration
	// ByVersion is set if the ends are two versions of one registry, whose lines then say nothing of a pull request.
	ByVersion bool
	// Steps holds, by pull request, the changes that it alone made.
	Steps map[int][]featuregates.Change
	// Single is set when the later end is one pull request's own code.
	Single bool
	// Template is the project's pull request template, if it has one.
	Template string
	// Layout is the one that the project's fragments have, if its notes come from those.
	Layout fragments.Layout
	// Unlinked names the gates for which missing-kep has already fired.
	Unlinked []string
	// Foreign reports whether a name is that of another project's gate.
	Foreign func(name string) bool
	// Building is the version in development, if it is known.
	Building featuregates.Version
	// Config says where the notes came from, even if that was guessed.
	Config config.Config
	// ConfigError is what is wrong with the config that a pull request leaves behind.
	ConfigError error
}

// pull is one pull request and its fate.
type pull struct {
	changelog.Merge
	description body.Body
	notes       []changelog.Note
	// reason is empty if it has notes.
	reason changelog.Reason
	// strayNote is what the author seems to have meant as a note, where there is no block.
	strayNote string
}

// input is the facts, with the views of them that the rules share.
type input struct {
	Facts
	// pulls leaves out what was taken back, listed twice, filtered or dropped on purpose, since that needs nobody's attention.
	pulls []*pull
	// commits are those of no pull request.
	commits      []*pull
	byNumber     map[int]*pull
	declarations map[string]decl.Declaration
	// before and after are the gates at the two ends, by name.
	before, after map[string]featuregates.Gate
	// gateNames are those of the later end, and then those of the earlier.
	gateNames []string
	// byIdentifier gives the gate that a constant names.
	byIdentifier map[string]string
	labels       knownLabels
	habits       decl.Habits
}

func newInput(facts Facts) *input {
	in := &input{Facts: facts, byNumber: map[int]*pull{}, labels: findKnownLabels(facts)}
	in.habits = decl.NewHabits(facts.Declarations, facts.Config.Gates.LinkTags)
	in.indexGates()
	for _, pr := range in.fates() {
		if pr.Ref().Commit != "" {
			in.commits = append(in.commits, pr)
			continue
		}
		in.byNumber[pr.Number] = pr
		if pr.Filtered || !slices.Contains([]changelog.Reason{"", changelog.ReasonNone, changelog.ReasonNoNote}, pr.reason) {
			continue
		}
		// A bot's description quotes other projects, whose notes are not meant for this one.
		if in.reads(changelog.FromBlocks) && !facts.Config.Notes.IsExempt(pr.PullRequest) {
			pr.strayNote = findStrayNote(pr, facts.Template)
		}
		in.pulls = append(in.pulls, pr)
	}
	return in
}

// indexGates spares the rules a pass over all gates for each word of a note.
func (in *input) indexGates() {
	in.before = in.Before.ByName()
	in.after = in.After.ByName()
	gone := slices.DeleteFunc(in.Before.Names(), in.isGate)
	in.gateNames = slices.Concat(in.After.Names(), gone)
	in.declarations = map[string]decl.Declaration{}
	in.byIdentifier = map[string]string{}
	for _, d := range in.Declarations {
		in.declarations[d.Name] = d
		for _, constant := range d.Constants {
			in.byIdentifier[constant.Name] = cmp.Or(in.byIdentifier[constant.Name], d.Name)
		}
	}
}

// fates joins each pull request and commit with what the release made of it.
func (in *input) fates() []*pull {
	var all []*pull
	byRef := map[changelog.Ref]*pull{}
	for _, merge := range in.Pulls {
		pr := &pull{Merge: merge, description: in.describe(merge.Body)}
		byRef[merge.Ref()] = pr
		all = append(all, pr)
	}
	for _, note := range in.Release.Notes {
		if pr := byRef[note.Ref()]; pr != nil && !note.Developer {
			pr.notes = append(pr.notes, note)
		}
	}
	for _, omission := range in.Release.Omitted {
		if pr := byRef[omission.Ref()]; pr != nil {
			pr.reason = omission.Reason
		}
	}
	return all
}

func (in *input) reads(source string) bool { return in.Config.Notes.Reads(source) }

// describe reads a description with the fences that the changelog is read with.
func (in *input) describe(text string) body.Body {
	return body.Parse(text, body.Fences(in.Config.Notes.Fences))
}

// atGate makes a finding one about a gate, and puts it on the gate's newest entry if there is one.
func (in *input) atGate(gate string, f lint.Finding) lint.Finding {
	f.Gate = gate
	if d, exists := in.declarations[gate]; exists && !in.ByVersion {
		at := d.Entries[len(d.Entries)-1].Start
		f.File, f.Line, f.Column = at.Filename, at.Line, at.Column
	}
	return f
}

// atMap puts a finding on a map.
func atMap(m maps.Map, f lint.Finding) lint.Finding {
	f.File, f.Line, f.Column = m.File, m.Line, 1
	f.WholeItem = true
	return f
}

// isGate reports whether the later end has a gate of that name.
func (in *input) isGate(name string) bool {
	_, found := in.after[name]
	return found
}
