package prcheck

import (
	"io/fs"
	"reflect"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/project"
)

// code is the code side of a pull request.
type code struct {
	checkout
	job gatecheck.Job
	// configError is what is wrong with the pull request's own config.
	configError error
}

func readCode(p *project.Project, where proposal, o gatecheck.Options) (code, error) {
	if err := p.NeedRepo(); err != nil {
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
	return c, err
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
		p.Config, err = config.Parse(config.FileName, nil, nil)
		return err
	case ownErr != nil:
		c.configError = ownErr
	case !reflect.DeepEqual(own, base):
		p.Log.Infof("using %s as it is at the base; changes to it count once they have merged", config.FileName)
	}
	p.Config = base
	return nil
}

func (c *code) files(p *project.Project) (fs.FS, error) {
	if c.Tree == "" {
		return p.Files()
	}
	return p.Repo.Tree(c.Tree), nil
}
