package release

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrWouldOverwrite means that a whole changelog was to be written over one that says something else.
var ErrWouldOverwrite = errors.New("this line of a changelog would be lost")

// datedHeading is that of the releases of a whole changelog, unless the config has another.
const datedHeading = "{version} ({date})"

// WholeChangelog is Changelog for every release, newest first. The request's range
// bounds them. It builds only those that Write lacks, and changes no section that is there.
func WholeChangelog(ctx context.Context, p *project.Project, r ChangelogRequest, prereleases bool) ([]textfile.Change, error) {
	renderer, err := NewRenderer(p, r.Style, r.format())
	if err != nil {
		return nil, err
	}
	renderer.layout.Heading = cmp.Or(renderer.layout.Heading, datedHeading)
	names, err := p.Releases(r.Query(), prereleases)
	if err != nil {
		return nil, err
	}
	s := newSeries(p, r.Request, names)
	if err := s.settleNext(ctx); err != nil {
		return nil, err
	}
	var files []textfile.Change
	if r.Write.IsZero() {
		files, err = s.output(ctx, r, renderer)
	} else {
		files, err = s.fillIn(ctx, r.Write, renderer)
	}
	if err != nil {
		return nil, err
	}
	s.logSummary()
	return files, nil
}

func (s *series) output(ctx context.Context, r ChangelogRequest, renderer Renderer) ([]textfile.Change, error) {
	if err := s.readInBulk(s.names); err != nil {
		return nil, err
	}
	var releases []changelog.Release
	var sections [][]byte
	for _, name := range s.names {
		result, err := s.build(ctx, name)
		if err != nil {
			return nil, err
		}
		section, err := renderer.under(result.Parts.Conventions).markdown(result.Release)
		if err != nil {
			return nil, err
		}
		releases = append(releases, result.Release)
		sections = append(sections, section)
	}
	text := bytes.Join(sections, []byte("\n"))
	if r.Output.Format == "json" {
		encoded, err := render.JSONList(releases)
		if err != nil {
			return nil, err
		}
		text = encoded
	}
	change, err := r.replaceOutput(text)
	if err != nil {
		return nil, err
	}
	if line := firstLost(change.Old, change.New); !r.Replace && !r.Check && line > 0 {
		return nil, fmt.Errorf("%s:%d: %w", change.Path, line, ErrWouldOverwrite)
	}
	return []textfile.Change{change}, nil
}

func (s *series) fillIn(ctx context.Context, target Target, renderer Renderer) ([]textfile.Change, error) {
	byPath := map[string][]file.Release{}
	for _, name := range s.names {
		path, err := target.File(s.project, name)
		if err != nil {
			return nil, err
		}
		byPath[path] = append(byPath[path], inFile(s.project, path, name))
	}
	var files []textfile.Change
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		change, err := textfile.Amend(path, func(text []byte) ([]byte, error) {
			return s.addMissing(ctx, text, byPath[path], renderer)
		})
		if err != nil {
			return nil, err
		}
		files = append(files, change)
	}
	return files, nil
}

func (s *series) addMissing(ctx context.Context, text []byte, wanted []file.Release, renderer Renderer) ([]byte, error) {
	lacking := file.Missing(text, wanted)
	var names []string
	for _, missing := range lacking {
		names = append(names, missing.Name)
	}
	if err := s.readInBulk(names); err != nil {
		return nil, err
	}
	var sections []file.Release
	for _, missing := range lacking {
		result, err := s.build(ctx, missing.Name)
		if err != nil {
			return nil, err
		}
		section := renderer.Section(s.project, missing.Path, result.Parts, result.Release)
		section.IsPast = missing.Name != s.names[0]
		sections = append(sections, section)
	}
	text, _, err := file.Insert(text, merge.Keep, sections...)
	return text, err
}

// firstLost returns the number of the first line of a changelog that another text lacks. It is zero if there is none, or no release.
func firstLost(before, after []byte) int {
	if file.Releases(before) == nil {
		return 0
	}
	kept := map[string]bool{"": true}
	for line := range strings.Lines(string(after)) {
		kept[strings.TrimSpace(line)] = true
	}
	return slices.IndexFunc(strings.Split(string(before), "\n"), func(line string) bool { return !kept[strings.TrimSpace(line)] }) + 1
}
