package gatecheck

import (
	"errors"
	"fmt"
	"io/fs"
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
// It returns the findings that are left.
func fix(p *project.Project, where gates.Options, job Job) (lint.Report, error) {
	if job.Head.Files != nil && p.IsBare() {
		return lint.Report{}, fmt.Errorf("fixes need a working tree, and %w", project.ErrBare)
	}
	fixed := 0
	for round := 0; ; round++ {
		report, err := job.Lint()
		if err != nil {
			return lint.Report{}, err
		}
		files := fixableFiles(report.Findings)
		if len(files) == 0 || round == maxFixRounds {
			p.Log.Infof("fixed %s", english.Count(fixed, "finding"))
			return report, nil
		}
		for _, file := range files {
			count, err := fixFile(p, job.Head, file, report.Findings)
			if err != nil {
				return lint.Report{}, err
			}
			fixed += count
		}
		source, err := gates.Open(p, where)
		if err != nil {
			return lint.Report{}, err
		}
		job.Head, err = source.At("")
		if err != nil {
			return lint.Report{}, err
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

func fixFile(p *project.Project, head gates.Snapshot, file string, findings []lint.Finding) (count int, err error) {
	path := file
	if head.Files != nil {
		path, err = textfile.Inside(p.Root, file)
		if err != nil {
			return 0, err
		}
	}
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, errors.New("a built-in registry cannot be fixed")
	}
	if err != nil {
		return 0, err
	}
	text, count, err = lint.ApplyFixes(file, text, findings)
	if err != nil {
		return 0, err
	}
	return count, textfile.Write(path, text)
}
