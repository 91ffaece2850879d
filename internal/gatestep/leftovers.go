package gatestep

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/edit/fold"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// listLeftovers adds what the linter does not find, and keeps one for each line. Those that stop a build come first.
func (s *step) listLeftovers() error {
	if s.tree.Files == nil {
		return nil
	}
	index, err := s.mentions()
	if err != nil {
		return err
	}
	s.Left = append(s.staleCopies(index), s.Left...)
	if s.Kind == Add {
		s.Left = append(s.Left, s.listsThatLackIt(index)...)
	} else {
		s.Left = slices.Concat(s.leftInCode(index), s.Left, s.leftSettings(index), s.leftMentions(index))
	}
	s.Left = slices.DeleteFunc(s.Left, func(l fold.Leftover) bool { return s.isOthers(l.File) && !l.BreaksBuild && !s.isFolded[l.File] })
	slices.SortStableFunc(s.Left, func(a, b fold.Leftover) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	s.Left = slices.CompactFunc(s.Left, func(a, b fold.Leftover) bool { return a.File == b.File && a.Line == b.Line })
	stays := slices.DeleteFunc(slices.Clone(s.Left), func(l fold.Leftover) bool { return l.BreaksBuild })
	s.Left = append(slices.DeleteFunc(s.Left, func(l fold.Leftover) bool { return !l.BreaksBuild }), stays...)
	return nil
}

func (s *step) leftInCode(index *mentions.Index) []fold.Leftover {
	if !s.folds() && !s.To.Locked {
		return nil
	}
	list := fold.OtherSettings
	if s.folds() {
		list = fold.Remaining
	}
	var left []fold.Leftover
	gate := s.foldedGate()
	for name := range index.Texts {
		if path.Ext(name) == ".go" {
			left = append(left, list(s.goFile(name), gate)...)
		}
	}
	for _, name := range index.Unparsed {
		left = append(left, fold.Leftover{File: name, Line: 1, Message: fmt.Sprintf("this file may name %s, and does not parse; mend it, and change it by hand", s.Name)})
	}
	for _, reference := range index.References {
		if reference.IsRead && !s.folds() {
			s.Reads++
		}
	}
	return left
}

// leftSettings lists those that would hide a new default.
func (s *step) leftSettings(index *mentions.Index) []fold.Leftover {
	if s.To == nil || s.To.Default == s.From.Default {
		return nil
	}
	var left []fold.Leftover
	for _, group := range index.Settings {
		for _, setting := range group.Settings {
			// A value such as "${EXP_CACHE:=false}" has a default of its own.
			if setting.Gate == s.Name && strings.Contains(setting.Value, fmt.Sprint(s.From.Default)) {
				message := fmt.Sprintf("this still turns %s %s; change it if it is meant to follow the default", s.Name, english.OnOff(s.From.Default))
				left = append(left, fold.Leftover{File: setting.File, Line: setting.Line, Message: message})
			}
		}
	}
	return left
}

func (s *step) leftMentions(index *mentions.Index) []fold.Leftover {
	var left []fold.Leftover
	for _, use := range index.Uses(s.Name, named(s.tree.Declarations, s.Name)) {
		if message := s.adviceOn(use, index); message != "" {
			left = append(left, fold.Leftover{File: use.File, Line: use.Line, Message: message})
		}
	}
	return left
}

func (s *step) adviceOn(use mentions.Use, index *mentions.Index) string {
	name := s.Name
	switch {
	case use.Kind == mentions.Declaration && s.Kind != Remove, s.isKeptInStep(use.File):
		return ""
	case s.Kind == Clean && use.Kind == mentions.Prose && path.Ext(use.File) == ".go":
		return fmt.Sprintf("this comment speaks of %s, which the code no longer asks about; bring it up to date", name)
	case s.Kind != Remove, use.Kind == mentions.Row && hasEnded(index, use.File, name), strings.Contains(use.Text, "gatelog:ignore"):
		return ""
	case use.Kind == mentions.Setting:
		return fmt.Sprintf("this sets %s, which is gone; delete the setting", name)
	}
	return fmt.Sprintf("this still names %s; rewrite it or delete it", name)
}

// staleCopies lists the registries in Kubernetes' format that have the gate, or the list that it joins.
func (s *step) staleCopies(index *mentions.Index) []fold.Leftover {
	const message = "this copy of the gates is stale; generate it again, or name it under exports in the config, so that each step does"
	record := regexp.MustCompile(`(?m)^- name: ` + regexp.QuoteMeta(s.declared[0].Name) + `\s+versionedSpecs:`)
	var left []fold.Leftover
	for file, text := range index.Texts {
		at := record.FindIndex(text)
		if at != nil && s.Kind != Clean && !s.isKeptInStep(file) {
			left = append(left, fold.Leftover{File: file, Line: textedit.LineOf(text, at[0]), Message: message})
		}
	}
	return left
}

func hasEnded(index *mentions.Index, file, gate string) bool {
	for _, list := range index.Lists {
		if list.File == file && list.HasEnded(gate) {
			return true
		}
	}
	return false
}

// isKeptInStep reports whether a file is the gate's registry, its page of a website, or an export that has no prose of its own.
func (s *step) isKeptInStep(file string) bool {
	if file == s.declared[0].File && !s.declared[0].IsInGo() {
		return true
	}
	for _, export := range s.exports {
		if name, _ := s.project.Folder.Within(export.Path); name == file && (export.Replaces || path.Base(file) == s.Name+".md") {
			return true
		}
	}
	return false
}
