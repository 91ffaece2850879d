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
	// Write is a changelog to put the release into, or a folder of them.
	Write string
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
	format := "markdown"
	if r.Output != nil {
		format = r.Output.Format
	}
	// The template is read first, so that a wrong path costs no request.
	renderer, err := NewRenderer(p, r.Style, format)
	if err != nil {
		return nil, err
	}
	r.NeedsVersion = r.Write != "" || r.Publish || r.Downloads != nil && r.Downloads.Dir != ""
	result, err := Build(ctx, p, r.Request)
	if err != nil {
		return nil, err
	}
	renderer = renderer.under(result.Parts.Conventions)
	var files []textfile.Change
	if r.Write != "" {
		change, err := insert(file.Choose(r.Write, result.Version), result, renderer, r.Mode)
		if err != nil {
			return nil, err
		}
		files = append(files, change)
	}
	if r.Output != nil {
		change, err := r.Output.change(result.Release, renderer, r.Mode)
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

func insert(path string, result *Result, r Renderer, mode file.Mode) (textfile.Change, error) {
	section, err := r.Section(path, result.Parts)
	if err != nil {
		return textfile.Change{}, err
	}
	return textfile.Amend(path, func(old []byte) ([]byte, error) { return file.Insert(old, section, mode) })
}

func (o Output) change(release changelog.Release, r Renderer, mode file.Mode) (textfile.Change, error) {
	return textfile.Amend(o.Path, func(old []byte) ([]byte, error) {
		text, err := r.render(release, o.Format)
		if err != nil {
			return nil, err
		}
		if lost := file.Dropped(old, text); mode == file.Guard && len(lost) > 1 {
			return nil, fmt.Errorf("%w, such as %s and %s", ErrWholeChangelog, lost[0], lost[1])
		}
		if mode == file.Compare {
			return textfile.EndLinesLike(old, text), nil // git may have changed them in the checkout
		}
		return text, nil
	})
}
