package prcheck

import (
	"io/fs"
	"reflect"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
)

// code is the code side of a pull request.
type code struct {
	checkout
	job gatecheck.Job
	// configError is what is wrong with the pull request's own config.
	configError error
}

func readCode(p *project.Project, where proposal, o gatecheck.Options) (code, error) {
	if err := p.Folder.NeedRepo(); err != nil {
		return code{}, err
	}
	found, err := findCheckout(p.Repo, where)
	if err != nil {
		return code{}, err
	}
	c := code{checkout: found}
	if err := c.loadBaseConfig(p); err != nil {
		return code{}, err
	}
	source, err := gates.Open(p, o.Gates)
	if err != nil {
		return code{}, err
	}
	c.job, err = gatecheck.NewJob(p, source, c.Change, o)
	if err != nil {
		return code{}, err
	}
	source.ReportNone(c.job.Head)
	return c, nil
}

// loadBaseConfig keeps a pull request from switching off its own check.
func (c *code) loadBaseConfig(p *project.Project) error {
	ownFiles, err := c.files(p)
	if err != nil {
		return err
	}
	own, ownErr := p.ReadConfig(ownFiles)
	base, baseErr := p.ReadConfig(p.Repo.Tree(c.Target))
	switch {
	case baseErr != nil && ownErr != nil:
		return baseErr
	case baseErr != nil:
		// The pull request that repairs the config must be able to pass.
		p.Log.Warnf("using the defaults, since the config at the base is broken: %w", baseErr)
		base = config.Default()
	case ownErr != nil:
		c.configError = ownErr
	case !reflect.DeepEqual(own, base):
		p.Log.Infof("using %s as it is at the base; changes to it count once they have merged", config.FileName)
	}
	return c.configure(p, base)
}

// configure takes a pull request that changes just one component to be about that one.
func (c *code) configure(p *project.Project, settings config.Config) error {
	err := p.Configure(settings)
	if err != nil || p.Config.Selected.Name != "" || len(settings.Components) == 0 {
		return err
	}
	files, err := p.Repo.ChangedFiles(c.Base, c.Tree)
	if err != nil {
		return err
	}
	p.Component = settings.OwnerOfFiles(files)
	if p.Component != "" {
		p.Log.Infof("checking it as a change to the component %s", p.Component)
	}
	return p.Configure(settings)
}

func (c *code) files(p *project.Project) (fs.FS, error) {
	if c.Tree == "" {
		return p.Folder.Files()
	}
	return p.Repo.Tree(c.Tree), nil
}

// readNotes adds to a pull request what its notes need of its code, and returns
// the layout of the project's fragments. It settles the project's conventions.
func (c *code) readNotes(p *project.Project, pr changelog.PullRequest) (changelog.Merge, fragments.Layout, error) {
	merge := changelog.Merge{PullRequest: pr}
	target := p.Repo.Tree(c.Target)
	files, err := c.files(p)
	if err != nil {
		return merge, fragments.Layout{}, err
	}
	layouts := fragments.In(target, p.Config)
	if p.Config.Notes.Reads(changelog.FromFragments) {
		merge.Fragments = layouts.Between(p.Repo.Tree(c.Base), files)
		for _, fault := range layouts.Faults {
			p.Log.Warn(fault)
		}
	}
	if !p.Config.Notes.Reads(changelog.FromTitles) {
		return merge, layouts.Used(target), nil
	}
	// GitHub proposes this title too.
	if merge.Title == "" && c.Head != c.Base {
		last, err := p.Repo.Show(c.Head)
		if err != nil {
			return merge, fragments.Layout{}, err
		}
		merge.Title = last.Subject()
		p.Log.Infof("taking the subject of the last commit as the title")
	}
	p.Config.Notes, err = release.WithGitHubCategories(p.Config.Notes, target)
	return merge, layouts.Used(target), err
}
