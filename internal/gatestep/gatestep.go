// Package gatestep takes a gate one step further in its life, in every file that this concerns.
package gatestep

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/edit"
	"github.com/gatelog/gatelog/internal/gates/edit/fold"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Kind names a step.
type Kind string

// The steps.
const (
	Add       Kind = "add"
	Promote   Kind = "promote"
	Deprecate Kind = "deprecate"
	Set       Kind = "set"
	Clean     Kind = "clean"
	Remove    Kind = "remove"
)

// Request is one step for one gate.
type Request struct {
	gatecheck.Options
	Kind Kind
	// Gate has the name, and for a new gate what its comment is to say.
	Gate featuregates.Gate
	// Stage, Default and Lock overrule what the step would give the gate.
	Stage         featuregates.Stage
	Default, Lock *bool
	// Reason is why it is deprecated.
	Reason string
	// Beside names a gate in the list that a new one joins.
	Beside string
}

// Result is a step that is ready to be saved.
type Result struct {
	Name string
	// From is nil for a new gate, and To for one that is removed.
	From, To *featuregates.Spec
	// Version is the one in development, or zero if it is not known.
	Version featuregates.Version
	Files   []textfile.Change
	// Note is the release note.
	Note string
	Left []fold.Leftover
	// Reads counts those that a gate still has although the step has locked it.
	Reads int
}

// step is one under way. All that it changes is in the source's draft.
type step struct {
	Request
	Result
	project *project.Project
	source  *gates.Source
	// job has the tree from before the step as its base.
	job gatecheck.Job
	// tree is the working tree with the edits so far.
	tree gates.Snapshot
	// declared are the gate's declarations, or for a new gate those of the list that it joins.
	declared []decl.Declaration
	// followed are the declarations whose constants the code uses.
	followed []decl.Declaration
	// others are the gates of the tree's Go source that were not asked for, such as another component's.
	others []decl.Declaration
	// isFolded holds the files that folding has changed.
	isFolded map[string]bool
	exports  []textfile.Change
}

// Take works out a step, and writes nothing.
func Take(p *project.Project, r Request) (Result, error) {
	s, err := begin(p, r)
	if err != nil {
		return Result{}, err
	}
	for _, part := range []func() error{s.plan, s.findOthers, s.declare, s.fold, s.export, s.judge, s.listLeftovers, s.collectFiles} {
		if err := part(); err != nil {
			return Result{}, s.explain(err)
		}
	}
	s.Note = s.note()
	return s.Result, nil
}

func (s *step) explain(err error) error {
	if errors.Is(err, edit.ErrNoVersion) {
		return fmt.Errorf("%w; %s", err, cmp.Or(s.job.Facts.VersionAdvice, "pass --release"))
	}
	return err
}

// apply puts edits into the draft, and reads the tree again.
func (s *step) apply(edits edit.Files) error {
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		if err := s.source.Draft.Edit(file, s.tree.Text(file), edits[file]...); err != nil {
			return err
		}
	}
	return s.reread()
}

func (s *step) reread() error {
	tree, err := s.source.At("")
	if err != nil {
		return fmt.Errorf("no file was changed, since the step would break one (%w); take it by hand", err)
	}
	s.tree = tree
	return nil
}

// collectFiles takes an export from the exports, which know whether it may replace its file.
func (s *step) collectFiles() error {
	edited, err := s.source.Changes()
	edited = slices.DeleteFunc(edited, func(c textfile.Change) bool {
		return slices.ContainsFunc(s.exports, func(export textfile.Change) bool { return export.Path == c.Path })
	})
	s.Files = slices.DeleteFunc(slices.Concat(edited, s.exports), func(c textfile.Change) bool { return !c.Stale() })
	return err
}
