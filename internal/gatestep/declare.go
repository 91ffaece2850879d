package gatestep

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/edit"
)

func (s *step) editor() edit.Editor {
	// Each gate is looked at many times, and a snapshot reads its files anew.
	tree, texts := s.tree, map[string][]byte{}
	textOf := func(file string) []byte {
		if texts[file] == nil {
			texts[file] = tree.Text(file)
		}
		return texts[file]
	}
	e := edit.Editor{Gates: tree.Declarations, Texts: textOf}
	if !s.job.Facts.IsBuildingAGuess {
		e.Building = s.Version
	}
	return e
}

// declare changes the gate's declarations, and then reads them back.
func (s *step) declare() error {
	var err error
	switch s.Kind {
	case Add:
		err = s.add()
	case Remove:
		err = s.remove()
	case Promote, Deprecate, Set:
		err = s.restate()
	}
	if err != nil {
		return err
	}
	now := slices.DeleteFunc(named(s.tree.Declarations, s.Name), func(d decl.Declaration) bool { return !d.Removed.IsZero() })
	differs := func(d decl.Declaration) bool { return s.To == nil || !newest(d).SameState(*s.To) }
	if slices.ContainsFunc(now, differs) || len(now) == 0 && s.To != nil {
		return fmt.Errorf("%s: gatelog cannot edit gates of this form, so no file was changed; %s %s by hand", s.declared[0].Key.Start, s.Kind, s.Name)
	}
	return s.checkRest()
}

// checkRest makes sure that no other gate has changed with this one, as one that shares its entries through an alias would.
func (s *step) checkRest() error {
	after := s.tree.Registry()
	for _, was := range s.job.Base.Registry().Gates {
		if now, _ := after.Lookup(was.Name); was.Name != s.Name && !slices.Equal(now.Specs, was.Specs) {
			return fmt.Errorf("%s: the step would change %s too, so no file was changed; give each gate entries of its own", s.declared[0].Key.Start, was.Name)
		}
	}
	return nil
}

func (s *step) add() error {
	gate := s.Gate
	gate.Specs = []featuregates.Spec{*s.To}
	edits, constant, err := s.editor().Add(gate, s.declared[0])
	if err != nil {
		return err
	}
	if constant != "" {
		finder := s.tree.Reader.NewFinder(s.tree.Files, nil)
		if taken := finder.PackageOf(s.declared[0].Home().Start.Filename).Lookup(constant); taken != nil {
			return fmt.Errorf("%s: the package has a %s already; choose another name", finder.Position(taken), constant)
		}
	}
	return s.apply(edits)
}

func (s *step) remove() error {
	isHistory := len(s.tree.Releases) > 0 || slices.ContainsFunc(s.tree.Declarations, func(d decl.Declaration) bool { return !d.Removed.IsZero() })
	if isHistory {
		return s.edit(0, edit.Editor.MarkRemoved)
	}
	edits, err := s.editor().Remove(s.followed[:len(s.declared)])
	if err != nil {
		return err
	}
	return s.apply(edits)
}

// change returns the edits of one declaration.
type change func(edit.Editor, decl.Declaration) (edit.Files, error)

func (s *step) restate() error {
	changes := []change{func(e edit.Editor, d decl.Declaration) (edit.Files, error) { return e.Restate(d, *s.To) }}
	inComment := len(changes)
	if s.To.Stage != s.From.Stage {
		changes = append(changes, func(e edit.Editor, d decl.Declaration) (edit.Files, error) { return e.Date(d, s.To.Stage) })
	}
	if s.Reason != "" {
		changes = append(changes, func(e edit.Editor, d decl.Declaration) (edit.Files, error) { return e.Explain(d, s.Reason) })
	}
	for i, d := range s.declared {
		wanted := changes
		if slices.ContainsFunc(s.declared[:i], func(other decl.Declaration) bool { return other.Home() == d.Home() }) {
			wanted = changes[:inComment] // the two share a constant, and so its comment
		}
		for _, change := range wanted {
			if err := s.edit(i, change); err != nil {
				return err
			}
		}
	}
	return nil
}

// edit changes the gate's declaration number i, which earlier edits may have moved.
func (s *step) edit(i int, change change) error {
	now := named(s.tree.Declarations, s.Name)
	if len(now) != len(s.declared) {
		return nil // declare finds that the edits went wrong
	}
	edits, err := change(s.editor(), now[i])
	if err != nil {
		return err
	}
	return s.apply(edits)
}
