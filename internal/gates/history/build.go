package history

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Faults that errors wrap.
var (
	ErrNoGates    = errors.New("none of the releases has a feature gate")
	ErrNotHistory = errors.New("lists no releases")
)

// Request says what a history is compiled from.
type Request struct {
	Gates gates.Options
	// Releases are pairs such as "1.30=v1.30.0", or tags. With none, and nothing
	// to merge, they are the first release of each minor version.
	Releases []string
	// Merge names histories to add. The first to have a gate in a release wins.
	Merge []string
	// Stored is the text of the file that the result goes to. If that is a history, the result adds to it.
	Stored []byte
	// FactsOnly leaves out descriptions, owners, and links other than Kubernetes' KEPs.
	FactsOnly bool
	// KEPs, if set, is a checkout of kubernetes/enhancements, from which missing links are filled in.
	KEPs string
}

// Build returns a registry that holds each gate's whole life.
func Build(p *project.Project, r Request) (featuregates.Registry, error) {
	snapshots := Snapshots{}
	if len(r.Releases) > 0 || r.Merge == nil {
		if err := snapshots.readReleases(p, r); err != nil {
			return featuregates.Registry{}, err
		}
	}
	parts, err := loadHistories(p, r.Merge)
	if err != nil {
		return featuregates.Registry{}, err
	}
	for _, part := range parts {
		snapshots.AddHistory(part)
	}
	stored, _ := featuregates.Parse("", r.Stored) // what is no history is for the output to refuse, or to replace
	registry := snapshots.compileOnto(stored)
	for i, part := range parts {
		if gone := CutOff(part, registry); gone > 0 {
			p.Log.Warnf("%s ends before the others, so %s now count as removed; extend it if they are not",
				r.Merge[i], english.Count(gone, "gate"))
		}
	}
	if err := addLinks(p, registry, r.KEPs); err != nil {
		return featuregates.Registry{}, err
	}
	if r.FactsOnly {
		FactsOnly(registry)
	}
	p.Log.Infof("%s in %s", english.Count(len(registry.Gates), "gate"), english.Count(len(registry.Releases), "release"))
	return registry, nil
}

func addLinks(p *project.Project, registry featuregates.Registry, dir string) error {
	if dir == "" {
		return nil
	}
	index, err := gates.LoadKEPs(p, dir, os.DirFS(dir))
	if err != nil {
		return err
	}
	if !index.BySIG() {
		return fmt.Errorf("%s has no folders such as keps/sig-node; give a checkout of kubernetes/enhancements", dir)
	}
	p.Log.Infof("found the KEPs of %s", english.Count(linkKEPs(registry, index), "more gate"))
	return nil
}

func loadHistories(p *project.Project, files []string) ([]featuregates.Registry, error) {
	var histories []featuregates.Registry
	for _, file := range files {
		loaded, err := gates.Load(p, gates.Request{Options: gates.Options{Registry: file}})
		if err != nil {
			return nil, err
		}
		if len(loaded.Releases) == 0 {
			return nil, fmt.Errorf("%s %w", file, ErrNotHistory)
		}
		histories = append(histories, loaded.Registry)
	}
	return histories, nil
}

// release is one point of a history.
type release struct {
	name, commit string
	line         tagname.Line
	// fromTag is set if the line is a tag's, and so may not be the gates' own version.
	fromTag bool
	gates   decl.Set
}

func (s Snapshots) readReleases(p *project.Project, r Request) error {
	if err := p.Folder.NeedRepo(); err != nil {
		return err
	}
	source, err := gates.Open(p, r.Gates)
	if err != nil {
		return err
	}
	releases, err := findReleases(p, r.Releases)
	if err != nil {
		return err
	}
	slices.SortStableFunc(releases, func(a, b release) int { return a.line.Compare(b.line) })
	for i, release := range releases {
		snapshot, err := source.Earlier(release.commit)
		if err != nil {
			return fmt.Errorf("at %s: %w", release.name, err)
		}
		releases[i].gates = snapshot.Set
	}
	if !slices.ContainsFunc(releases, func(r release) bool { return len(r.gates.Declarations) > 0 }) {
		source.ReportNoneIn(gates.Diff{}, versions.Range{To: releases[len(releases)-1].commit})
		return ErrNoGates
	}
	s.addReleases(releases, p)
	return nil
}

func findReleases(p *project.Project, pairs []string) ([]release, error) {
	if len(pairs) == 0 {
		return taggedReleases(p)
	}
	var releases []release
	for _, pair := range pairs {
		name, ref, hasRef := strings.Cut(pair, "=")
		if !hasRef {
			ref = name // a tag names its own version
		}
		line, err := tagname.ParseLine(name)
		if err != nil {
			return nil, fmt.Errorf("%w, in a pair such as 1.30=v1.30.0", err)
		}
		commit, err := p.Repo.Resolve(ref)
		if err != nil {
			return nil, err
		}
		releases = append(releases, release{name: ref, commit: commit, line: line, fromTag: !hasRef})
	}
	return releases, nil
}

func taggedReleases(p *project.Project) ([]release, error) {
	tags, err := p.Versions.FirstReleases()
	if err != nil {
		return nil, err
	}
	if err := p.Versions.CheckPrefix(); err != nil {
		return nil, err
	}
	if len(tags) == 0 {
		return nil, errors.New("there are no release tags; run `git fetch --tags`, or give pairs such as 1.30=COMMIT")
	}
	if p.Repo.IsShallow() {
		p.Log.Warnf("this clone is shallow, so the history may lack releases; run `git fetch --unshallow --tags`")
	}
	var releases []release
	for _, tag := range tags {
		releases = append(releases, release{name: tag.Name, commit: tag.Commit, line: tag.Line(), fromTag: true})
	}
	return releases, nil
}

func (s Snapshots) addReleases(releases []release, p *project.Project) {
	newest := releases[len(releases)-1]
	gateVersion := p.Versions.Numbering(newest.line, newest.gates.Registry())
	var previous []featuregates.Gate
	lastRead := map[string]decl.Set{} // by gate
	for i, release := range releases {
		for _, problem := range release.gates.Problems {
			p.Log.Warnf("at %s: %w", release.name, problem)
		}
		registry := release.gates.Registry()
		read := registry.ByName()
		for name := range read {
			lastRead[name] = release.gates
		}
		// A gate that cannot be read has not been removed, so it keeps its last state.
		for _, gate := range previous {
			if _, isRead := read[gate.Name]; !isRead && release.gates.MayHide(gate, lastRead[gate.Name]) {
				registry.Gates = append(registry.Gates, gate)
			}
		}
		if i == 0 && hasReleaseBefore(p, release.line) {
			markUndated(registry.Gates)
		}
		version := release.line.Literally()
		if release.fromTag {
			version = gateVersion(release.line)
		}
		s.Add(version, registry.Gates)
		previous = registry.Gates
	}
}

func hasReleaseBefore(p *project.Project, line tagname.Line) bool {
	tags, _ := p.Versions.FirstReleases() // with no tags to tell, the history is taken to be whole
	return slices.ContainsFunc(tags, func(tag versions.Tag) bool { return tag.Line().Before(line) })
}

// markUndated is for the first release of a history that starts midway. A gate with no versions may be far older.
func markUndated(all []featuregates.Gate) {
	for i, gate := range all {
		if !gate.Versioned() && len(gate.Specs) == 1 {
			spec := gate.Specs[0]
			spec.OrEarlier = true
			all[i].Specs = []featuregates.Spec{spec}
		}
	}
}
