package gatecheck

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/english"
)

// maxFixRounds stops fixes that undo each other.
const maxFixRounds = 20

// fixAll saves every file that the fixes change, or none, and returns the findings that are left.
func fixAll(p *project.Project, source *gates.Source, job Job) (lint.Report, error) {
	if err := source.CheckEditable(); err != nil {
		return lint.Report{}, err
	}
	report, fixed, err := job.Fix(source, func(lint.Finding) bool { return true })
	if err != nil {
		return lint.Report{}, err
	}
	changes, err := source.Changes()
	if err != nil {
		return lint.Report{}, err
	}
	if err := p.Folder.Save(runlog.Silent(), changes...); err != nil {
		return lint.Report{}, err
	}
	p.Log.Infof("fixed %s", english.Count(fixed, "finding"))
	return report, nil
}

// Fix mends the wanted findings in the source's draft. It lints and fixes by
// turns, since fixes that overlap cannot be made together.
func (j Job) Fix(source *gates.Source, isWanted func(lint.Finding) bool) (left lint.Report, fixed int, err error) {
	for round := 0; ; round++ {
		left, err = j.Lint()
		if err != nil {
			return lint.Report{}, 0, err
		}
		fixable := slices.DeleteFunc(slices.Clone(left.Findings), func(f lint.Finding) bool { return f.Fix == nil || !isWanted(f) })
		if len(fixable) == 0 || round == maxFixRounds {
			return left, fixed, nil
		}
		for _, file := range filesOf(fixable) {
			edits, count := lint.Fixes(file, fixable)
			if err := source.Draft.Edit(file, j.Head.Text(file), edits...); err != nil {
				return lint.Report{}, 0, err
			}
			fixed += count
		}
		j.Head, err = source.At("")
		if err != nil {
			return lint.Report{}, 0, fmt.Errorf("no file was changed, since the fixes would break one (%w); make them by hand", err)
		}
	}
}

func filesOf(findings []lint.Finding) []string {
	var files []string
	for _, f := range findings {
		if !slices.Contains(files, f.File) {
			files = append(files, f.File)
		}
	}
	return files
}
