// Package output keeps a result from replacing a file that holds something else, or the only copy of some text.
package output

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Faults that errors wrap.
var (
	ErrChangelog = errors.New("it is a changelog")
	ErrEdited    = errors.New("people have edited it")
	ErrOtherKind = errors.New("the result is of another kind")
)

// Check refuses a change that replaces a file which is plainly not an earlier result.
func Check(c textfile.Change) error {
	if kind := kindOf(c.Old); kind != "" && kind != kindOf(c.New) {
		return fmt.Errorf("%s is %s, and %w", c.Path, kind, ErrOtherKind)
	}
	if bytes.HasPrefix(bytes.ToLower(c.Old), []byte("<!doctype")) {
		return nil
	}
	releases := file.Releases(c.Old)
	isStamped := slices.ContainsFunc(releases, func(r file.Listed) bool { return merge.ReadStamp(r.Body).Exists() })
	// A template may have a title of its own, and a script may use one file for each release.
	hasTitle := file.Title(c.Old) != "" && withoutDigits(file.Title(c.Old)) != withoutDigits(file.Title(c.New))
	if dropped := file.Dropped(c.Old, c.New); dropped != nil && (len(releases) > 1 || hasTitle || isStamped) {
		return fmt.Errorf("%s would lose %s, since %w", c.Path, dropped[0], ErrChangelog)
	}
	isEdited := func(r file.Listed) bool { return merge.IsEdited(r.Body) }
	if slices.ContainsFunc(releases, isEdited) || releases == nil && merge.IsEdited(string(c.Old)) {
		return fmt.Errorf("%s was left as it is, since %w", c.Path, ErrEdited)
	}
	return nil
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}

// kindOf names the kinds of file that only one of their own kind may replace.
func kindOf(text []byte) string {
	if _, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly); err == nil && text != nil {
		return "Go source"
	}
	if bytes.HasPrefix(text, []byte("{")) {
		return "" // JSON is only ever a result
	}
	registry, err := featuregates.Parse("", text)
	switch {
	case err != nil || len(bytes.TrimSpace(text)) == 0:
		return ""
	case len(registry.Releases) > 0:
		return "a history of gates"
	case len(registry.Gates) > 0 || bytes.Contains(text, []byte("[]")):
		return "a registry of gates"
	}
	return ""
}

// KeepCopy saves the text that a change replaces, unless git has it. It returns the copy's path, or "".
func KeepCopy(ctx context.Context, c textfile.Change) (string, error) {
	if len(bytes.TrimSpace(c.Old)) == 0 || git.HasFile(ctx, c.Path) {
		return "", nil
	}
	// Each text has a name of its own, so that a second slip does not destroy the copy from the first.
	name := filepath.Join("gatelog", "replaced", fmt.Sprintf("%.6x-%s", sha256.Sum256(c.Old), filepath.Base(c.Path)))
	cache, err := os.UserCacheDir()
	if err != nil || os.MkdirAll(filepath.Dir(filepath.Join(cache, name)), 0o700) != nil {
		cache = os.TempDir() // a container may have no home, or one that is read-only
	}
	copied := filepath.Join(cache, name)
	err = errors.Join(os.MkdirAll(filepath.Dir(copied), 0o700), os.WriteFile(copied, c.Old, 0o600))
	if err != nil {
		return "", fmt.Errorf("keeping a copy of %s, which git does not have: %w; delete the file, or set XDG_CACHE_HOME", c.Path, err)
	}
	return copied, nil
}
