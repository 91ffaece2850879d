package release

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
)

// series builds many releases from the same sources, and logs one summary for all.
type series struct {
	project *project.Project
	request Request
	sources *sources
	// names are newest first. Only the first may lack a tag.
	names  []string
	built  map[string]*Result
	warned map[string]bool
}

func newSeries(p *project.Project, r Request, names []string) *series {
	return &series{project: p, request: r, sources: &sources{project: p}, names: names, built: map[string]*Result{}, warned: map[string]bool{}}
}

// settleNext gives a release that has no tag yet its full name. It drops one that would be empty.
func (s *series) settleNext(ctx context.Context) error {
	if s.names[0] != s.request.Version {
		return nil
	}
	result, err := s.build(ctx, s.names[0])
	if err != nil {
		return err
	}
	delete(s.built, s.names[0])
	if result.Range.Next != nil && result.Range.From == result.Range.To {
		s.names = s.names[1:]
		return nil
	}
	s.names[0] = result.Version
	s.built[result.Version] = result
	return nil
}

// readInBulk has git read the commits of some releases at once. The names are newest first.
func (s *series) readInBulk(names []string) error {
	const few = 3
	tags := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !s.project.Repo.HasTag(name) })
	if len(tags) <= few {
		return nil
	}
	return s.project.Repo.ReadInBulk(tags, tags[len(tags)-1])
}

func (s *series) build(ctx context.Context, name string) (*Result, error) {
	if result, done := s.built[name]; done {
		return result, nil
	}
	r := s.request
	r.Range = ""
	if name != r.Version {
		r.Range = "refs/tags/" + name
		r.Version = ""
	}
	r.Prose = &Prose{isPast: name != s.names[0]}
	b := builder{project: s.quietFor(name), request: r, sources: s.sources}
	result, err := b.build(ctx)
	if err != nil {
		return nil, fmt.Errorf("building %s: %w", name, err)
	}
	s.built[name] = result
	return result, nil
}

// quietFor returns the project with a log that passes on only warnings, each once, with the first release that gave it.
func (s *series) quietFor(name string) *project.Project {
	quiet := s.project.Quiet()
	quiet.Log.Warn = func(warning error) {
		if !s.warned[warning.Error()] {
			s.warned[warning.Error()] = true
			s.project.Log.Warnf("%s: %w", name, warning)
		}
	}
	return quiet
}

func (s *series) logSummary() {
	log := s.project.Log
	if len(s.built) == 0 {
		log.Infof("none of %s is missing", english.Count(len(s.names), "release"))
		return
	}
	var notes, gateChanges int
	releasesFrom := map[string]int{}
	for _, result := range s.built {
		notes += len(result.Notes)
		gateChanges += len(result.Gates)
		releasesFrom[strings.Join(result.Parts.Conventions.From, ",")]++
	}
	var counts []string
	for _, from := range slices.Sorted(maps.Keys(releasesFrom)) {
		counts = append(counts, from+" in "+english.Count(releasesFrom[from], "release"))
	}
	log.Infof("notes come from %s", english.List(counts))
	if newest := s.built[s.names[0]]; newest != nil && !s.request.SkipGates {
		s.sources.gates.WarnOfNoneIn(newest.GateDiff, newest.Range)
	}
	log.Infof("built %d of %s, with %s and %s", len(s.built), english.Count(len(s.names), "release"),
		english.Count(notes, "note"), english.Count(gateChanges, "gate change"))
}
