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
	files, err := p.Files()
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
	c = c.For(component)
	p.Config = c
	p.Versions = p.Versions.With(versions.Settings{
		Prefix:            c.Tags.Prefix,
		GateMajor:         c.Tags.GateMajor,
		Release:           c.Release,
		UrgentRaisesMajor: c.Next.UrgentRaisesMajor,
	})
	return nil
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
