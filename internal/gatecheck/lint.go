package gatecheck

import (
	"io/fs"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
)

// Job is the gates to lint, and where the rules' other facts can be read.
type Job struct {
	Head gates.Snapshot
	// Base, if set, turns on the rules that judge a change, and hides what was
	// already wrong there unless All is set.
	Base *gates.Snapshot
	All  bool
	// Facts holds what is the same for both trees.
	Facts    gaterules.Facts
	Releases Releases
}

// Releases read the gates that were released. Each gives nothing where it cannot.
type Releases struct {
	// First reads the first release of a minor version.
	First func(featuregates.Version) (decl.Set, bool)
	// Maintained reads its last patch, and its branch.
	Maintained func(featuregates.Version) []featuregates.Registry
	// Past reads some folders in each of the releases up to a version, newest first.
	Past func(upTo featuregates.Version, dirs []string) []gaterules.Release
}

// Lint gathers what the rules need, and runs them.
func (j Job) Lint() (lint.Report, error) {
	report, err := j.lint(j.Head, j.Base)
	if err != nil || j.Base == nil || j.All || len(report.Findings) == 0 {
		return report, err
	}
	old, err := j.lint(*j.Base, nil)
	if err != nil {
		return lint.Report{}, err
	}
	report.Findings = without(report.Findings, old.Findings)
	return report, nil
}

func (j Job) lint(head gates.Snapshot, base *gates.Snapshot) (lint.Report, error) {
	facts := j.Facts
	facts.Head = head.Set
	facts.InTree = head.Files != nil
	facts.OnlyNew = !j.All
	if base != nil {
		facts.Base = &base.Set
	}
	gathered, err := j.gather(gaterules.NeedsOf(facts), head, base)
	if err != nil {
		return lint.Report{}, err
	}
	facts.Gathered = gathered
	j.addHistory(&facts.Gathered, gaterules.NeedsOf(facts))
	report := gaterules.Check(facts)
	lint.AddSourceLines(report.Findings, head.Text)
	return report, nil
}

// without drops one finding for each of old. Places move, so a finding is known by what it says. One in the same file goes first.
func without(findings, old []lint.Finding) []lint.Finding {
	old = slices.Clone(old)
	for _, anyFile := range []bool{false, true} {
		findings = slices.DeleteFunc(findings, func(f lint.Finding) bool {
			at := slices.IndexFunc(old, func(o lint.Finding) bool {
				return o.Gate == f.Gate && o.Rule == f.Rule && o.Fault() == f.Fault() && (anyFile || o.File == f.File)
			})
			if at >= 0 {
				old = slices.Delete(old, at, at+1)
			}
			return at >= 0
		})
	}
	return findings
}

func (j Job) gather(needs gaterules.Needs, head gates.Snapshot, base *gates.Snapshot) (gaterules.Gathered, error) {
	g := gaterules.Gathered{
		Texts:    readTexts(head, needs.Texts),
		Paths:    findPaths(head, needs.Paths),
		Releases: j.readReleases(needs.Releases),
	}
	var err error
	if needs.Code {
		g.Code, err = head.Reader.TakeSurvey(head.Files, head.Set)
		if err != nil {
			return g, err
		}
	}
	if needs.Vendored {
		g.Vendored, err = g.Code.VendoredConflicts()
		if err != nil {
			return g, err
		}
	}
	if needs.AllOfHead {
		g.AllOfHead, err = allGoGates(head)
		if err != nil {
			return g, err
		}
	}
	if needs.Mentions {
		request := mentions.Request{Names: slices.Concat(g.AllOfHead.Names(), head.Registry().Names()), Followed: needs.Followed, Ignore: j.Facts.Config.Gates.Ignore}
		if base != nil {
			request.Names = append(request.Names, base.Registry().Names()...)
		}
		g.Mentions, err = head.Mentions(request)
		if err != nil {
			return g, err
		}
	}
	if base == nil {
		return g, nil
	}
	g.BaseTexts = readTexts(*base, needs.BaseTexts)
	if needs.AllOfBase {
		g.AllOfBase, err = allGoGates(*base)
	}
	return g, err
}

// addHistory reads the past releases and the patches that are needed.
func (j Job) addHistory(g *gaterules.Gathered, needs gaterules.Needs) {
	if needs.PastOf != nil && !j.Facts.Released.IsZero() {
		g.Past = j.Releases.Past(j.Facts.Released, needs.PastOf)
	}
	g.Maintained = map[featuregates.Version][]featuregates.Registry{}
	for _, version := range needs.Maintained {
		g.Maintained[version] = j.Releases.Maintained(version)
	}
}

func readTexts(tree gates.Snapshot, names []string) map[string][]byte {
	texts := map[string][]byte{}
	for _, name := range names {
		if _, read := texts[name]; !read {
			texts[name] = tree.Text(name)
		}
	}
	return texts
}

func findPaths(tree gates.Snapshot, names []string) map[string]bool {
	if tree.Files == nil {
		return nil
	}
	present := map[string]bool{}
	for _, name := range names {
		_, err := fs.Stat(tree.Files, name)
		present[name] = err == nil
	}
	return present
}

func (j Job) readReleases(wanted []featuregates.Version) map[featuregates.Version]decl.Set {
	releases := map[featuregates.Version]decl.Set{}
	for _, version := range wanted {
		if version.IsZero() {
			continue
		}
		if set, ok := j.Releases.First(version); ok {
			releases[version] = set
		}
	}
	return releases
}

// allGoGates looks past the folders or the registry that were asked for, at all the Go source of a tree.
func allGoGates(tree gates.Snapshot) (featuregates.Registry, error) {
	switch {
	case tree.Files == nil:
		return featuregates.Registry{}, nil
	case !tree.Partial:
		return tree.Registry(), nil
	}
	set, err := tree.AllOfGo()
	return set.Registry(), err
}
