package release

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/area"
	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// sources are what the releases of one run share.
type sources struct {
	project *project.Project
	area    area.Area
	gates   *gates.Source
	// finder is nil until they are open.
	finder *pulls.Finder
}

func (s *sources) open(r Request) (err error) {
	if s.finder != nil {
		return nil
	}
	s.area, err = areaOf(s.project, r.Filter)
	if err != nil {
		return err
	}
	s.gates, err = gates.OpenWithin(s.project, r.Gates, s.area)
	if err != nil {
		return err
	}
	s.finder, err = pulls.Open(s.project.ForPulls(), r.Pulls)
	return err
}

// areaOf narrows what the component ships by paths as the user typed them.
func areaOf(p *project.Project, filter Filter) (area.Area, error) {
	include, includeErr := typedPathsOr(p.Folder, filter.IncludePaths, p.Config.Changelog.IncludePaths)
	exclude, excludeErr := typedPathsOr(p.Folder, filter.ExcludePaths, p.Config.Changelog.ExcludePaths)
	if err := cmp.Or(includeErr, excludeErr); err != nil {
		return area.Area{}, err
	}
	return area.Narrowed(p.Config.Selected, include, exclude)
}

// typedPathsOr returns the config's paths if none were typed. An empty path clears them.
func typedPathsOr(folder *checkout.Folder, typed, configured []string) ([]string, error) {
	if typed == nil {
		return configured, nil
	}
	return folder.TreePaths(slices.DeleteFunc(slices.Clone(typed), func(name string) bool { return name == "" }))
}

// warnIfPartWasMeant is for a release of the whole repository, where a tag such as api/v1.2.0, or the config, suggests a component.
func warnIfPartWasMeant(p *project.Project, r versions.Range) {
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
