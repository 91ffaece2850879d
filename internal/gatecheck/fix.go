package gatecheck

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// maxFixRounds stops fixes that undo each other.
const maxFixRounds = 20

// fix lints and fixes by turns, since fixes that overlap cannot be made together.
// It saves every file at the end, or none, and returns the findings that are left.
func fix(p *project.Project, source *gates.Source, job Job) (lint.Report, error) {
	if job.Head.Files != nil && p.IsBare() {
		return lint.Report{}, fmt.Errorf("fixes need a working tree, and %w", project.ErrBare)
	}
	fixed := 0
	before := map[string][]byte{}
	for round := 0; ; round++ {
		report, err := job.Lint()
		if err != nil {
			return lint.Report{}, err
		}
		files := fixableFiles(report.Findings)
		if len(files) == 0 || round == maxFixRounds {
			if err := saveFixes(p, before, job.Head); err != nil {
				return lint.Report{}, err
			}
			p.Log.Infof("fixed %s", english.Count(fixed, "finding"))
			return report, nil
		}
		for _, file := range files {
			if before[file] == nil {
				before[file] = job.Head.Text(file)
			}
			text, count, err := lint.ApplyFixes(file, job.Head.Text(file), report.Findings)
			if err != nil {
				return lint.Report{}, fmt.Errorf("no file was changed: %w", err)
			}
			source.Assume(file, text)
			fixed += count
		}
		job.Head, err = source.At("")
		if err != nil {
			return lint.Report{}, fmt.Errorf("no file was changed, since the fixes would break one (%w); make them by hand", err)
		}
	}
}

func fixableFiles(findings []lint.Finding) []string {
	var files []string
	for _, f := range findings {
		if f.Fix != nil && !slices.Contains(files, f.File) {
			files = append(files, f.File)
		}
	}
	return files
}

// saveFixes gives the files that had some texts those that they have in a snapshot.
func saveFixes(p *project.Project, before map[string][]byte, head gates.Snapshot) error {
	var changes []textfile.Change
	for _, file := range slices.Sorted(maps.Keys(before)) {
		path, err := diskPath(p, head, file)
		if err != nil {
			return err
		}
		change, err := textfile.Amend(path, func(old []byte) ([]byte, error) {
			if old != nil && !bytes.Equal(old, before[file]) {
				return nil, errors.New("it changed while it was being fixed; run again")
			}
			return head.Text(file), nil
		})
		if err != nil {
			return err
		}
		changes = append(changes, change)
	}
	return p.Quiet().Save(changes...)
}

func diskPath(p *project.Project, head gates.Snapshot, file string) (string, error) {
	if head.Files != nil {
		return textfile.Inside(p.Root, file)
	}
	if file == gates.BuiltIn {
		return "", errors.New("a built-in registry cannot be fixed")
	}
	return file, nil
}
