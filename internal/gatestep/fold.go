package gatestep

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/edit/fold"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
)

// mentions reads all that the tree says of the followed gates, with the edits so far.
func (s *step) mentions() (*mentions.Index, error) {
	return s.tree.Mentions(mentions.Request{
		Names:      append(s.job.Base.Registry().Names(), s.Name),
		Followed:   s.followed,
		Everything: true,
		Ignore:     s.project.Config.Gates.Ignore,
		AllCode:    true,
	})
}

// foldedGate is the gate with the value that it has from now on, in the tree as it is now.
func (s *step) foldedGate() fold.Gate {
	lasting := s.To
	if lasting == nil {
		lasting = s.From
	}
	return fold.Gate{
		Name:        s.Name,
		On:          lasting.Default,
		IsRemoved:   s.To == nil,
		HasNamesake: len(named(s.others, s.Name)) > 0,
		Finder:      s.tree.Reader.NewFinder(s.tree.Files, s.followed),
	}
}

func (s *step) goFile(name string) fold.File {
	return fold.File{Name: name, Text: s.tree.Text(name), Saved: s.job.Base.Text(name), IsTest: mentions.IsTest(name)}
}

func filesWithReferences(index *mentions.Index) []string {
	var files []string
	for _, reference := range index.References {
		files = append(files, reference.Start.Filename)
	}
	return slices.Compact(files)
}

func (s *step) folds() bool { return s.Kind == Clean || s.Kind == Remove }

// fold rewrites each Go file that names the gate, or that did until its declaration went.
func (s *step) fold() error {
	if !s.folds() || s.tree.Files == nil {
		return nil
	}
	index, err := s.mentions()
	if err != nil {
		return err
	}
	if err := s.checkLasting(index); err != nil {
		return err
	}
	files := filesWithReferences(index)
	for _, d := range s.declared {
		for _, constant := range d.Constants {
			files = append(files, constant.Start.Filename)
		}
		if d.IsInGo() {
			files = append(files, d.File)
		}
	}
	slices.Sort(files)
	return s.foldFiles(slices.Compact(files))
}

func (s *step) foldFiles(files []string) error {
	gate := s.foldedGate()
	s.isFolded = map[string]bool{}
	dropped := map[string][]string{}
	for _, name := range files {
		file := s.goFile(name)
		folded, err := fold.Fold(file, gate)
		if err != nil {
			return err
		}
		if err := s.source.Draft.Replace(name, file.Text, folded.Text); err != nil {
			return err
		}
		s.Left = append(s.Left, folded.Left...)
		dropped[name] = folded.Dropped
		s.isFolded[name] = !bytes.Equal(file.Text, folded.Text)
	}
	if err := s.reread(); err != nil {
		return err
	}
	finder := s.foldedGate().Finder
	for _, name := range files {
		if !mentions.IsTest(name) {
			s.Left = append(s.Left, fold.Unused(finder, name, dropped[name])...)
		}
	}
	return nil
}

// checkLasting refuses to fold where a locked gate can still have the other value, or where some code cannot be read.
func (s *step) checkLasting(index *mentions.Index) error {
	if len(index.Lost) > 0 {
		s.project.Log.Warnf("git cannot read %s, so any uses there are not folded", index.Lost[0])
	}
	if s.Kind != Clean {
		return nil
	}
	code, err := s.tree.Reader.TakeSurvey(s.tree.Files, decl.Set{Declarations: s.followed})
	if err != nil {
		return err
	}
	if slices.ContainsFunc(s.followed, gaterules.Gathered{Mentions: index, Code: code}.MayRunUnlocked) {
		return fmt.Errorf("%s is locked, but a program can emulate a version in which it was not, and folding would change what it does then; keep the reads until `gatelog gates remove`", s.Name)
	}
	return nil
}
