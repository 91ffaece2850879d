package release

import (
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
)

// sources are what the releases of one run share.
type sources struct {
	project *project.Project
	area    project.Area
	gates   *gates.Source
	// finder is nil until they are open.
	finder *pulls.Finder
}

func (s *sources) open(r Request) (err error) {
	if s.finder != nil {
		return nil
	}
	s.area, err = s.project.Area(r.Filter.IncludePaths, r.Filter.ExcludePaths)
	if err != nil {
		return err
	}
	s.gates, err = gates.OpenWithin(s.project, r.Gates, s.area)
	if err != nil {
		return err
	}
	s.finder, err = pulls.Open(s.project, r.Pulls)
	return err
}
