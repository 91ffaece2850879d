package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// fix goes round again while fixes remain, since those that overlap take turns.
func (p *project) fix(gates collect.Gates, in gaterules.Input, report lint.Report) (lint.Report, error) {
	if gates.Text == nil && p.repo != nil && p.repo.Bare {
		return report, errors.New("--fix needs a working tree, and this repository is bare")
	}
	total := 0
	for range maxFixRounds {
		var files []string
		for _, f := range report.Findings {
			if f.Fix != nil && !slices.Contains(files, f.File) {
				files = append(files, f.File)
			}
		}
		if files == nil {
			break
		}
		for _, file := range files {
			count, err := p.fixFile(&gates, file, report.Findings)
			if total += count; err != nil {
				return report, err
			}
		}
		head, err := gates.At("")
		if err != nil {
			return report, err
		}
		in.Head = lintTree(head)
		if report, err = gaterules.Check(in); err != nil {
			return report, err
		}
	}
	p.say("fixed %s", english.Count(total, "finding"))
	return report, nil
}

const maxFixRounds = 20

func (p *project) fixFile(gates *collect.Gates, file string, findings []lint.Finding) (count int, err error) {
	name := file
	if gates.Text == nil {
		if name, err = textfile.Inside(p.root, file); err != nil {
			return 0, err
		}
	}
	text, err := textfile.Read(name)
	if errors.Is(err, os.ErrNotExist) {
		return 0, errors.New("--fix cannot change a built-in registry")
	} else if err != nil {
		return 0, err
	}
	if text, count, err = lint.ApplyFixes(file, text, findings); err != nil {
		return 0, err
	}
	if gates.Text != nil {
		gates.Text = text
	}
	return count, textfile.Write(name, text)
}
