package project

import (
	"cmp"
	"errors"
	"io/fs"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions"
)

// LoadConfig configures the project from its own files.
func (p *Project) LoadConfig() error {
	files, err := p.Folder.Files()
	if err != nil {
		return err
	}
	c, err := p.ReadConfig(files)
	if err != nil {
		return err
	}
	return p.Configure(c)
}

// Configure puts a config into force, as it applies to the component that the user means.
func (p *Project) Configure(c config.Config) error {
	component, err := p.chooseComponent(c)
	if err != nil {
		return err
	}
	p.whole = c
	p.apply(c.For(component))
	return nil
}

// Parts returns the project as each of its components sees it, and as the rest does. If one is selected, that is all.
func (p *Project) Parts() []*Project {
	if p.Config.Selected.Name != "" || len(p.Config.Components) == 0 {
		return []*Project{p}
	}
	var parts []*Project
	for _, c := range p.whole.Split() {
		parts = append(parts, p.with(c))
	}
	return parts
}

// Whole returns the project with no component selected.
func (p *Project) Whole() *Project { return p.with(p.whole) }

// WithComponent returns the project as one of its components sees it.
func (p *Project) WithComponent(name string) *Project { return p.with(p.whole.For(name)) }

func (p *Project) with(c config.Config) *Project {
	part := *p
	part.apply(c)
	return &part
}

func (p *Project) apply(c config.Config) {
	p.Config = c
	p.Versions = p.Versions.With(versions.Settings{
		Prefix:            c.Tags.Prefix,
		GateMajor:         c.Tags.GateMajor,
		Release:           c.Release,
		UrgentRaisesMajor: c.Next.UrgentRaisesMajor,
	})
}

// ReadConfig returns the config that some files hold, unless the user named another.
func (p *Project) ReadConfig(files fs.FS) (config.Config, error) {
	text, err := p.configText(files)
	if err != nil {
		return config.Config{}, err
	}
	return config.Parse(cmp.Or(p.ConfigFile, config.FileName), text, p.RuleNames)
}

func (p *Project) configText(files fs.FS) ([]byte, error) {
	if p.ConfigFile != "" {
		return textfile.Read(p.ConfigFile)
	}
	text, err := textfile.ReadFS(files, config.FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}
