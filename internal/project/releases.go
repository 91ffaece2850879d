package project

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/versions"
)

// Range resolves a range, and tells the user of what was inferred.
func (p *Project) Range(q versions.Query) (versions.Range, error) {
	if err := p.Folder.NeedRepo(); err != nil {
		return versions.Range{}, err
	}
	r, err := p.Versions.Resolve(q)
	if err != nil {
		return versions.Range{}, p.explainPrefixes(err)
	}
	if r.Inferred {
		start := cmp.Or(r.Previous, "the first commit, as there is no earlier release")
		p.Log.Infof("the range starts at %s; give FROM..TO for another", start)
	}
	switch component := p.Config.Selected.Name; {
	case component != "" && errors.Is(r.Doubt, versions.ErrOtherPrefixes):
		p.Log.Warnf("%s; unless this is the first release of %s, check its tagPrefix", r.Doubt.Error(), component)
	case r.Doubt != nil:
		p.Log.Warn(r.Doubt)
	}
	return r, nil
}

// Releases returns the names of the releases of a whole changelog, newest first.
func (p *Project) Releases(q versions.Query, prereleases bool) ([]string, error) {
	if err := p.Folder.NeedRepo(); err != nil {
		return nil, err
	}
	if p.Repo.IsShallow() {
		return nil, fmt.Errorf("this shallow clone may lack releases; %s", git.ShallowAdvice)
	}
	releases, err := p.Versions.Releases(q, prereleases)
	if err != nil {
		return nil, p.explainPrefixes(err)
	}
	if releases.Strays != nil {
		p.Log.Warnf("leaving out %s, which git history puts out of order among the releases; name such a tag as the range to render it", english.List(releases.Strays))
	}
	return releases.Names, nil
}

// explainPrefixes turns the fault that tags have other prefixes into a choice, if the config knows their components.
func (p *Project) explainPrefixes(err error) error {
	if !errors.Is(err, versions.ErrOtherPrefixes) || len(p.Config.Components) == 0 || p.Config.Selected.Name != "" {
		return err
	}
	return fmt.Errorf("%w, and there are %s", ErrWhichComponent, english.List(p.Config.ComponentNames()))
}
