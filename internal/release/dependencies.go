package release

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrGoMod is wrapped in the error for a go.mod that does not parse.
var ErrGoMod = errors.New("at one end of")

func (b *builder) addDependencies(context.Context) error {
	if b.request.SkipDependencies {
		return nil
	}
	folder := moduleFolder(b.project)
	before, err := b.moduleFiles(b.Range.From, folder)
	if err != nil {
		return err
	}
	after, err := b.moduleFiles(b.Range.To, folder)
	if err != nil {
		return err
	}
	// A module that has moved away has not lost its dependencies.
	if after.GoMod == nil {
		return nil
	}
	settings := b.project.Config.Changelog
	options := changelog.DependencyOptions{Links: settings.DependencyLinks, GoVersion: settings.GoVersion}
	b.Parts.Dependencies, err = changelog.DiffModules(before, after, options)
	if err != nil {
		return fmt.Errorf("%w %s: %w", ErrGoMod, b.Range, err)
	}
	return nil
}

// moduleFiles reads a folder's go.mod, and the nearest go.work at or above it. The empty commit has neither.
func (b *builder) moduleFiles(commit, folder string) (files changelog.ModuleFiles, err error) {
	if commit == "" {
		return files, nil
	}
	tree := b.project.Repo.Tree(commit)
	files.GoMod, err = readIfThere(tree, path.Join(folder, "go.mod"))
	if err != nil {
		return files, err
	}
	for dir := folder; ; dir = path.Dir(dir) {
		files.GoWork, err = readIfThere(tree, path.Join(dir, "go.work"))
		if err != nil || files.GoWork != nil || dir == "." {
			return files, err
		}
		files.Dir = path.Join(path.Base(dir), files.Dir)
	}
}

func readIfThere(tree fs.FS, name string) ([]byte, error) {
	text, err := textfile.ReadFS(tree, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

func moduleFolder(p *project.Project) string { return cmp.Or(p.Config.Selected.Folder, ".") }
