// Package gatecheck lints a project's gates: it gathers the facts that the
// gate rules need, runs them, and makes their fixes.
package gatecheck

import (
	"cmp"
	"path"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/versions"
)

// Options are those of every job that runs the gate rules.
type Options struct {
	Gates gates.Options
	// Release is the version being built, if the user named it.
	Release string
	// KEPs are folders of KEPs to check links against. With none, the config's is used.
	KEPs []string
}

// Request is a tree to lint, or a change.
type Request struct {
	Options
	// Ref is empty for the working tree.
	Ref string
	// Base, if set, is the ref that the change is measured against.
	Base string
	// All also reports what was already wrong at the base.
	All bool
	// Fix makes the safe fixes first, and reports what is left.
	Fix bool
}

// Parts returns the project once for each component, so that its gates are judged by its own releases. If the user says which gates or which release, there is one part.
func (o Options) Parts(p *project.Project) []*project.Project {
	if o.Gates.Paths != nil || o.Gates.Registry != "" || o.Release != "" {
		return []*project.Project{p}
	}
	return p.Parts()
}

// Run lints the gates.
func Run(p *project.Project, r Request) (lint.Report, error) {
	parts := r.Parts(p)
	var all lint.Report
	hasGates := false
	for i, part := range parts {
		source, job, err := prepare(part, r)
		if err != nil {
			return lint.Report{}, err
		}
		hasGates = hasGates || len(job.Head.Declarations) > 0
		if i == len(parts)-1 && !hasGates {
			source.ReportNone(job.Head)
		}
		if len(parts) > 1 && job.isEmpty() {
			continue
		}
		report, err := r.run(part, source, job)
		if err != nil {
			return lint.Report{}, err
		}
		all.Add(report)
	}
	return all, nil
}

func prepare(p *project.Project, r Request) (*gates.Source, Job, error) {
	source, err := gates.Open(p, r.Gates)
	if err != nil {
		return nil, Job{}, err
	}
	change, err := findChange(p, r.Ref, r.Base)
	if err != nil {
		return nil, Job{}, err
	}
	job, err := NewJob(p, source, change, r.Options)
	job.All = r.All
	return source, job, err
}

func (r Request) run(p *project.Project, source *gates.Source, job Job) (lint.Report, error) {
	if r.Fix {
		return fixAll(p, source, job)
	}
	return job.Lint()
}

func (j Job) isEmpty() bool {
	return len(j.Head.Declarations)+len(j.Head.Problems) == 0 && (j.Base == nil || len(j.Base.Declarations) == 0)
}

func findChange(p *project.Project, ref, base string) (versions.Change, error) {
	tree, err := p.Folder.Commit(ref)
	if err != nil {
		return versions.Change{}, err
	}
	target, err := p.Folder.Commit(base)
	if err != nil || p.Repo == nil {
		return versions.Change{}, err
	}
	change, err := versions.NewChange(p.Repo, tree, target)
	if err != nil {
		return versions.Change{}, err
	}
	change.Branch = p.Repo.Branch(cmp.Or(ref, "HEAD"))
	// Work lands on its base. On a lasting branch, though, the base is only a point of comparison.
	if base != "" && !versions.IsLasting(change.Branch) {
		change.Branch = cmp.Or(p.Repo.Branch(base), change.Branch)
	}
	return change, nil
}

// NewEditJob is for edits that are yet to be made in the working tree. Its base is that tree as it is now.
func NewEditJob(p *project.Project, source *gates.Source, o Options) (Job, error) {
	change, err := findChange(p, "", "")
	if err != nil {
		return Job{}, err
	}
	change.IsEdited = true
	job, err := NewJob(p, source, change, o)
	job.Base = new(job.Head)
	return job, err
}

// NewJob reads the gates of a change, and those of its base if it has a target.
func NewJob(p *project.Project, source *gates.Source, change versions.Change, o Options) (Job, error) {
	head, err := source.At(change.Tree)
	if err != nil {
		return Job{}, err
	}
	job := Job{Head: head}
	if change.Target != "" {
		base, err := source.Earlier(change.Base)
		if err != nil {
			return Job{}, err
		}
		job.Base = &base
	}
	job.Releases = newReleases(p.Versions.Named(o.Release), source, job.trustedGates())
	if head.Files != nil {
		isWorkingTreeAlone := change.Tree == "" && change.Target == "" && change.Head != ""
		change.IsEdited = change.IsEdited || isWorkingTreeAlone && head.DiffersFrom(change.Head)
		change.GoMod = head.Text("go.mod")
		change.VersionFile = string(head.Text(path.Join(p.Config.Selected.Folder, "VERSION")))
	}
	position, err := p.Versions.Locate(change, o.Release, job.trustedGates())
	if err != nil {
		return Job{}, err
	}
	keps, err := gates.FindKEPs(p, o.KEPs, head.Files)
	if err != nil {
		return Job{}, err
	}
	job.Facts = gaterules.Facts{
		Building:         position.Building,
		Released:         position.Released,
		IsBuildingAGuess: position.IsGuess,
		VersionAdvice:    position.Advice,
		Config:           p.Config,
		KEPs:             keps,
		Repo:             p.Home().Name(),
		RepoURL:          p.Home().WebURL(),
		Foreign:          decl.KubernetesNames(),
		RuleNames:        p.RuleNames,
	}
	return job, nil
}

// trustedGates returns the gates that decide how tags map to versions. Those
// of the base come first, since the head's entries are the ones being judged.
func (j Job) trustedGates() featuregates.Registry {
	head := j.Head.Registry()
	if j.Base == nil {
		return head
	}
	if base := j.Base.Registry(); gates.AnyVersioned(base) || len(head.Gates) == 0 {
		return base
	}
	return head
}
