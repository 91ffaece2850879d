package gaterules

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
)

// Tree is the gates at one commit.
type Tree struct {
	decl.Set
	// Files is nil for a registry that belongs to no tree.
	Files fs.FS
	// Source returns the text of a file that a declaration stands in.
	Source func(name string) ([]byte, error)
}

// Input is all that the rules are told.
type Input struct {
	Head Tree
	// Base, if set, turns on the rules that judge a change, and hides what was
	// already wrong there unless All is set.
	Base *Tree
	All  bool
	// Building and Released are zero if they are not known.
	Building, Released featuregates.Version
	// GatesAt returns the gates of a release, if it can be read. It dates unversioned gates.
	GatesAt func(featuregates.Version) (featuregates.Registry, bool)
	Config  config.Config
	KEPs    []kep.Index
	// Repo is "owner/name" and RepoURL its web address, if known.
	Repo, RepoURL string
	// Foreign reports whether a name is that of another project's gate.
	Foreign func(name string) bool
	// RuleNames are all that a waiver may name.
	RuleNames []string
}

// Check runs every rule that is on.
func Check(in Input) (lint.Report, error) {
	head := newPass(in, in.Head, in.Base)
	head.runRules()
	if in.Base == nil || in.All || len(head.findings) == 0 {
		return head.report(), head.err
	}
	base := newPass(in, *in.Base, nil)
	base.runRules()
	// Places move, so a finding is known by what it says.
	identity := func(f lint.Finding) [3]string { return [3]string{f.Rule, f.Gate, f.Message} }
	old := map[[3]string]int{}
	for _, f := range base.findings {
		old[identity(f)]++
	}
	head.findings = slices.DeleteFunc(head.findings, func(f lint.Finding) bool {
		old[identity(f)]--
		return old[identity(f)] >= 0
	})
	return head.report(), cmp.Or(head.err, base.err)
}

func (p *pass) runRules() {
	for _, r := range all() {
		if p.severities.Enabled(r.Rule) && (!r.againstBase || p.base != nil) {
			p.rule, p.ran[r.Name] = r.Rule, !r.againstBase
			r.run(p)
		}
	}
}

func (p *pass) report() lint.Report {
	lint.Sort(p.findings)
	return lint.Report{Findings: p.findings, Skipped: p.skipped}
}
