package gatecheck

import (
	"cmp"
	"slices"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/project"
)

// RunAsHook lints for pre-commit, which names the files of a commit, or with
// --all-files every file. A commit answers only for what it brings in. Files
// that did not change were named on purpose, so all that is wrong in them counts.
func RunAsHook(p *project.Project, r Request, files []string) (lint.Report, error) {
	if err := p.Folder.NeedRepo(); err != nil {
		return lint.Report{}, err
	}
	named, err := p.Folder.TreePaths(files)
	if err != nil {
		return lint.Report{}, err
	}
	if _, err := p.Folder.Commit("HEAD"); err != nil {
		r.Base = "" // all of a first commit is new
		return runOn(p, r, named)
	}
	r.Base = cmp.Or(r.Base, "HEAD")
	change, err := findChange(p, r.Ref, r.Base)
	if err != nil {
		return lint.Report{}, err
	}
	changed, err := p.Repo.ChangedFiles(change.Base, change.Tree)
	if err != nil {
		return lint.Report{}, err
	}
	isUnchanged := func(file string) bool { return !slices.Contains(changed, file) }
	if !slices.ContainsFunc(named, isUnchanged) {
		return Run(p, r)
	}
	r.All = true
	return runOn(p, r, slices.Concat(named, changed))
}

// runOn leaves out the findings in other files, since pre-commit splits a long list over several runs.
func runOn(p *project.Project, r Request, files []string) (lint.Report, error) {
	report, err := Run(p, r)
	report.Findings = slices.DeleteFunc(report.Findings, func(f lint.Finding) bool {
		return len(files) > 0 && f.File != "" && !slices.Contains(files, f.File)
	})
	return report, err
}
