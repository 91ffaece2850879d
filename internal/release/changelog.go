package release

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ChangelogRequest is a release, and where it is to go.
type ChangelogRequest struct {
	Request
	Style Style
	// Output, if set, takes the release alone.
	Output *Output
	// Write is a changelog to put the release into, or a folder with one for each minor version.
	Write string
	// Publish saves the release as a draft on GitHub. Force lets it change a published one.
	Publish, Force bool
}

// Output is a file in some format. An empty path stands for a stream.
type Output struct {
	Path, Format string
	// KeepLineEndings follows those of the file, which git may have changed in the checkout.
	KeepLineEndings bool
}

// Changelog builds a release, and publishes it if asked to. It returns the
// files that hold it, and writes none of them.
func Changelog(ctx context.Context, p *project.Project, r ChangelogRequest) ([]textfile.Change, error) {
	format := "markdown"
	if r.Output != nil {
		format = r.Output.Format
	}
	// The template is read first, so that a wrong path costs no request.
	renderer, err := newRenderer(p, r.Style, format)
	if err != nil {
		return nil, err
	}
	r.NeedsVersion = r.Write != "" || r.Publish || r.Downloads != nil && r.Downloads.Dir != ""
	result, err := Build(ctx, p, r.Request)
	if err != nil {
		return nil, err
	}
	var files []textfile.Change
	if r.Write != "" {
		change, err := insert(changelogFile(r.Write, result.Version), result.Release, renderer)
		if err != nil {
			return nil, err
		}
		files = append(files, change)
	}
	if r.Output != nil {
		change, err := r.Output.change(result.Release, renderer)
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

// changelogFile picks the release's file, if path is a folder.
func changelogFile(path, version string) string {
	info, err := os.Stat(path)
	isFolder := err == nil && info.IsDir()
	if isFolder || strings.HasSuffix(filepath.ToSlash(path), "/") {
		return filepath.Join(path, config.Expand("CHANGELOG-{minor}.md", version))
	}
	return path
}

func insert(path string, release changelog.Release, r renderer) (textfile.Change, error) {
	section, err := r.markdown(release)
	if err != nil {
		return textfile.Change{}, err
	}
	return textfile.Amend(path, func(old []byte) ([]byte, error) { return file.Insert(old, section, release.Version) })
}

func (o Output) change(release changelog.Release, r renderer) (textfile.Change, error) {
	return textfile.Amend(o.Path, func(old []byte) ([]byte, error) {
		text, err := r.render(release, o.Format)
		if o.KeepLineEndings {
			text = textfile.EndLinesLike(old, text)
		}
		return text, err
	})
}
