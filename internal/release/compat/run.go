package compat

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrNoClone means that there is no repository to read. release-notes would have cloned one.
var ErrNoClone = errors.New("gatelog clones nothing")

// DefaultTemplate names the built-in template.
const DefaultTemplate = "go-template:default"

// Request is a run of release-notes.
type Request struct {
	// Discover is one of Modes, or empty if the ends of the range are given.
	Discover, Branch string
	// The commits come before the revisions, which also name the ends in the output.
	StartRev, EndRev, StartSHA, EndSHA string
	Maps                               []string
	// Tars is a folder of files for the download tables, and Bucket is where those link to.
	Tars, Bucket string
	// Output is a file, or empty for a stream.
	Output string
	JSON   bool
	// Template is DefaultTemplate, "go-template:FILE" or "go-template:inline:TEXT".
	Template                        string
	Links, TOC, Dependencies, Gates bool
}

// Run builds the release, and returns its file without writing it.
func Run(ctx context.Context, p *project.Project, r Request) (textfile.Change, error) {
	span, err := r.findRange(p)
	if err != nil {
		return textfile.Change{}, err
	}
	request := release.Request{Range: span, Maps: r.Maps, SkipGates: !r.Gates, SkipDependencies: !r.Dependencies || r.JSON}
	// release-notes neither guesses where notes are, nor splits or folds them.
	p.Config.Notes.Brackets = nil
	p.Config.Notes.OnlyActionRequired = true
	if len(p.Config.Notes.From) == 0 {
		request.NotesFrom = []string{changelog.FromBlocks}
	}
	if r.Tars != "" {
		request.Downloads = &release.Downloads{Dir: r.Tars, URL: downloadURL(r.Bucket), Version: r.EndRev}
	}
	result, err := release.Build(ctx, p, request)
	if err != nil {
		return textfile.Change{}, err
	}
	layout := release.Layout(p)
	layout.Links = r.Links
	layout.Conventions = result.Parts.Conventions
	layout.Conventions.Fold = false
	change, err := textfile.Amend(r.Output, func(old []byte) ([]byte, error) {
		if !r.JSON {
			return r.markdown(result.Release, layout)
		}
		notes, err := render.RelNotes(result.Release, layout)
		if err != nil {
			return nil, err
		}
		return MergeJSON(old, notes, result.Release)
	})
	change.Replaces = !r.JSON
	return change, err
}

// findRange returns "FROM..TO". It fills in the revisions that it discovers.
func (r *Request) findRange(p *project.Project) (span string, err error) {
	if errors.Is(p.Folder.NeedRepo(), git.ErrNoRepository) {
		return "", ErrNoClone
	}
	if err := p.Folder.NeedRepo(); err != nil {
		return "", err
	}
	if r.Discover != "" {
		r.StartRev, r.EndRev, err = discover(p, r.Discover, cmp.Or(r.Branch, "HEAD"))
		return r.StartRev + ".." + r.EndRev, err
	}
	from := cmp.Or(r.StartSHA, r.StartRev)
	to := cmp.Or(r.EndSHA, r.EndRev, r.Branch, "HEAD")
	return from + ".." + to, nil
}

func (r Request) markdown(built changelog.Release, layout render.Options) ([]byte, error) {
	var sections [][]byte
	rest := built
	if r.Template != DefaultTemplate {
		built.Version, built.Previous = r.EndRev, r.StartRev
		text, err := Template(r.Template, built, layout)
		if err != nil {
			return nil, err
		}
		sections = append(sections, text)
		// Its templates have no fields for these, so they follow in the usual form.
		rest = changelog.Release{Gates: built.Gates, Dependencies: built.Dependencies}
	}
	// It prints neither a title nor "Changelog since".
	rest.Version = cmp.Or(r.EndRev, rest.Version)
	rest.Previous = ""
	text, err := render.Markdown(rest, layout)
	if err != nil {
		return nil, err
	}
	if text := file.WithoutTitle(text); len(text) > 0 {
		sections = append(sections, text)
	}
	text = bytes.Join(sections, []byte("\n"))
	if r.TOC {
		return slices.Concat([]byte(file.TableOfContents(text)+"\n"), text), nil
	}
	return text, nil
}
