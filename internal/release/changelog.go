package release

import (
	"context"
	"errors"
	"fmt"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrWholeChangelog means that one release was to be written over a file of many.
var ErrWholeChangelog = errors.New("it holds other releases")

// ChangelogRequest is a release, and where it is to go.
type ChangelogRequest struct {
	Request
	Style Style
	// Output, if set, takes the release alone.
	Output *Output
	// Write, unless it is zero, is a changelog to put the release into.
	Write Target
	// Mode says what becomes of people's text in Write and in Output.
	Mode file.Mode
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
	if !r.Write.IsZero() {
		change, err := keepIfCurrent(renderer, func(renderer Renderer) (textfile.Change, error) { return r.insert(p, result, renderer) })
		if err != nil {
			return nil, err
		}
		if result.Range.Next != nil {
			warnOfOvertaken(p, change, result)
		}
		files = append(files, change)
	}
	if r.format() == "html" {
		warnOfProse(p.Log, "highlights", result.Highlights)
		warnOfProse(p.Log, "known issues", result.KnownIssues)
	}
	if r.Output != nil {
		change, err := keepIfCurrent(renderer, func(renderer Renderer) (textfile.Change, error) { return r.output(result.Release, renderer) })
		if err != nil {
			return nil, err
		}
		files = append(files, change)
	}
	if r.Publish {
		return files, publish(ctx, p, r, result, renderer)
	}
	return files, nil
}

// keepIfCurrent leaves alone a file that differs only in listing promotions
// under "Default Changed". People have committed such files, and check them in CI.
func keepIfCurrent(renderer Renderer, plan func(Renderer) (textfile.Change, error)) (textfile.Change, error) {
	change, err := plan(renderer)
	if err != nil || change.Old == nil || !change.Stale() {
		return change, err
	}
	renderer.layout.DefaultsFirst = true
	if asStored, err := plan(renderer); err == nil && !asStored.Stale() {
		return asStored, nil
	}
	return change, nil
}

func (r ChangelogRequest) format() string {
	if r.Output == nil {
		return "markdown"
	}
	return r.Output.Format
}

func (r ChangelogRequest) insert(p *project.Project, result *Result, renderer Renderer) (textfile.Change, error) {
	path, err := r.Write.File(p, result.Version)
	if err != nil {
		return textfile.Change{}, err
	}
	section, err := renderer.Section(p, path, result.Parts)
	if err != nil {
		return textfile.Change{}, err
	}
	return textfile.Amend(path, func(old []byte) ([]byte, error) { return file.Insert(old, section, r.Mode) })
}

func (r ChangelogRequest) output(release changelog.Release, renderer Renderer) (textfile.Change, error) {
	text, err := renderer.render(release, r.Output.Format)
	if err != nil {
		return textfile.Change{}, err
	}
	return r.Output.change(text, r.Mode)
}

func (o Output) change(text []byte, mode file.Mode) (textfile.Change, error) {
	return textfile.Amend(o.Path, func(old []byte) ([]byte, error) {
		if lost := file.Dropped(old, text); mode == file.Guard && len(lost) > 1 {
			return nil, fmt.Errorf("%w, such as %s and %s", ErrWholeChangelog, lost[0], lost[1])
		}
		if mode == file.Compare {
			return textfile.EndLinesLike(old, text), nil // git may have changed them in the checkout
		}
		return text, nil
	})
}
