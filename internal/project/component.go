package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Faults that errors wrap.
var (
	ErrNoComponents   = errors.New("the config has no components")
	ErrWhichComponent = errors.New("each component has its own releases")
)

// chooseComponent returns "" for the whole repository.
func (p *Project) chooseComponent(c config.Config) (string, error) {
	if err := checkComponent(c, p.Component); err != nil {
		return "", err
	}
	chosen := p.Component
	namesPlainTag := false
	for _, ref := range p.Refs {
		owner := c.OwnerOfTag(ref)
		if owner != "" && chosen != "" && owner != chosen {
			return "", fmt.Errorf("%s is a tag of the component %s, and not of %s; name only one", ref, owner, chosen)
		}
		chosen = cmp.Or(chosen, owner)
		prefix, version := tagname.SplitShort(ref)
		namesPlainTag = namesPlainTag || version != nil && tagname.Fits(prefix, "")
	}
	switch {
	case chosen != "", !p.BuildsRelease:
		return chosen, nil
	case namesPlainTag:
		return c.OwnerOfPlainTags(), nil
	}
	if relative, inside := p.WouldBeWithin(p.ChangelogFile); inside && p.ChangelogFile != "" {
		chosen = c.OwnerOfFiles([]string{relative})
	}
	return cmp.Or(chosen, c.OwnerOfTag(c.Release), c.OwnerOfPlainTags()), nil
}

func checkComponent(c config.Config, name string) error {
	names := c.ComponentNames()
	switch {
	case name == "", slices.Contains(names, name):
		return nil
	case len(names) == 0:
		return fmt.Errorf("there is no component %q, since %w", name, ErrNoComponents)
	}
	return fmt.Errorf("there is no component %q; the config has %s", name, english.List(names))
}

// WarnIfPartWasMeant is for a release of the whole repository, whose tag or config speaks of parts.
func (p *Project) WarnIfPartWasMeant(r versions.Range) {
	prefix, _ := tagname.SplitShort(r.Version)
	folder, isModule := strings.CutSuffix(prefix, "/v")
	if info, err := fs.Stat(p.Repo.Tree(r.To), folder); isModule && err == nil && info.IsDir() {
		p.Log.Warnf("%s has the notes of the whole repository; to narrow them to %s, make that a component in %s", r.Version, folder, config.FileName)
		return
	}
	if len(p.Config.Components) > 0 && p.Config.Selected.Name == "" {
		p.Log.Infof("this is a release of the whole repository, and not of %s", english.Or(p.Config.ComponentNames()))
	}
}
