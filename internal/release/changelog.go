package release

import (
	"context"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ChangelogRequest is a release, and where it is to go.
type ChangelogRequest struct {
	Request
	Style Style
	// Output, if set, takes the release alone.
	Output *Output
	// Write, unless it is zero, is a changelog to put the release into.
	Write Target
	// Replace overwrites people's text, wherever the release goes.
	Replace bool
	// Check says that the files are only to be compared.
	Check bool
	// Publish saves the release as a draft on GitHub. Force lets it change a published one.
	Publish, Force bool
}

// Output is a file in some format. An empty path stands for a stream.
type Output struct {
	Path, Format string
}

// Changelog builds a release, and publishes it if asked to. It returns the
// files that hold it, and writes none of them.
func Changelog(ctx context.Context, p *project.Project, r ChangelogRequest) ([]textfile.Change, error) {
	// The template is read first, so that a wrong path costs no request.
	renderer, err := NewRenderer(p, r.Style, r.format())
	if err != nil {
		return nil, err
	}
	r.NeedsVersion = !r.Write.IsZero() || r.Publish || r.Downloads != nil && r.Downloads.Dir != ""
	result, err := Build(ctx, p, r.Request)
	if err != nil {
		return nil, err
	}
	renderer = renderer.under(result.Parts.Conventions)
	var files []textfile.Change
	render := func(date time.Time) (merge.Fresh, error) { return renderer.Fresh(result.Parts, result.Release, date) }
	if !r.Write.IsZero() {
		change, section, err := r.write(p, result, renderer)
		if err != nil {
			return nil, err
		}
		files = append(files, change)
		render = func(time.Time) (merge.Fresh, error) { return section.AsSource(), nil }
	}
	if r.format() == "markdown" || !r.Write.IsZero() {
		renderer.warnOfUnprinted(p.Log, result.Release)
		renderer.warnOfUnprintedUrgent(p.Log, result.Release)
	}
	if r.format() == "html" {
		warnOfProse(p.Log, "highlights", result.Highlights)
		warnOfProse(p.Log, "known issues", result.KnownIssues)
	}
	if r.Output != nil {
		change, err := r.output(result.Release, renderer)
		if err != nil {
			return nil, err
		}
		files = append(files, change)
	}
	if r.Publish {
		return files, publish(ctx, p, r, result, render)
	}
	return files, nil
}

func (r ChangelogRequest) mode() merge.Mode {
	if r.Replace {
		return merge.Replace
	}
	return merge.Keep
}

func (r ChangelogRequest) format() string {
	if r.Output == nil {
		return "markdown"
	}
	return r.Output.Format
}

func (r ChangelogRequest) write(p *project.Project, result *Result, renderer Renderer) (textfile.Change, merge.Result, error) {
	var merged merge.Result
	path, err := r.Write.File(p, result.Version)
	if err != nil {
		return textfile.Change{}, merged, err
	}
	section := renderer.Section(p, path, result.Parts, result.Release)
	change, err := textfile.Amend(path, func(old []byte) (text []byte, err error) {
		text, merged, err = file.Insert(old, r.mode(), section)
		return text, err
	})
	if err != nil {
		return change, merged, err
	}
	if merged.IsAdopted {
		p.Log.Infof("%s lacks %s and its tag has it, so the section comes from there, with any edits; --replace renders it anew", path, result.Version)
	}
	for _, warning := range merged.Warnings {
		p.Log.Warnf("%s: %w", path, warning)
	}
	return change, merged, checkUntagged(p, section, change.Old, result)
}

func (r ChangelogRequest) output(release changelog.Release, renderer Renderer) (textfile.Change, error) {
	text, err := renderer.render(release, r.Output.Format)
	if err != nil {
		return textfile.Change{}, err
	}
	return r.replaceOutput(text)
}

func (r ChangelogRequest) replaceOutput(text []byte) (textfile.Change, error) {
	change, err := textfile.Replace(r.Output.Path, text)
	if r.Check {
		change.New = textfile.EndLinesLike(change.Old, text) // git may have changed them in the checkout
	}
	return change, err
}
