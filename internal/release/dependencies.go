package release

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrGoMod is wrapped in the error for a go.mod that does not parse.
var ErrGoMod = errors.New("at one end of")

func (b *builder) addDependencies(context.Context) error {
	if b.request.SkipDependencies {
		return nil
	}
	before, err := b.goMod(b.Range.From)
	if err != nil {
		return err
	}
	after, err := b.goMod(b.Range.To)
	if err != nil {
		return err
	}
	b.Parts.Dependencies, err = changelog.DiffDependencies(before, after)
	if err != nil {
		return fmt.Errorf("%w %s: %w", ErrGoMod, b.Range, err)
	}
	return nil
}

// goMod returns nil if there is no such commit, or it has no go.mod.
func (b *builder) goMod(commit string) ([]byte, error) {
	if commit == "" {
		return nil, nil
	}
	text, err := textfile.ReadFS(b.project.Repo.Tree(commit), "go.mod")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}
