package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/text/english"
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
	if relative, inside := p.Folder.WouldBeWithin(p.ChangelogFile); inside && p.ChangelogFile != "" {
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
