package textfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding"
)

// Write replaces the file at path with UTF-8 text, whatever it held.
func Write(path string, text []byte) error {
	_, err := Save(context.Background(), Change{Path: path, New: text, encoding: encoding.Nop})
	return err
}

// Save writes all of the files that are stale, or none of them, and returns
// their paths. Runs that save into the same folder take turns, and each builds
// on what the one before it wrote. An interrupt before the last step leaves nothing behind.
//
// A file keeps its encoding, mode and owner. A symbolic link is followed only
// if it stays within its folder.
func Save(ctx context.Context, changes ...Change) (written []string, err error) {
	targets, err := findTargets(changes)
	if err != nil {
		return nil, err
	}
	unlock := lockFolders(targets)
	defer unlock()

	var ready []*replacement
	defer func() {
		for _, r := range ready {
			r.discard()
		}
	}()
	for i, change := range changes {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if change.derive != nil {
			if err := change.refresh(); err != nil {
				return nil, err
			}
		}
		if !change.Stale() {
			continue
		}
		r, err := prepare(targets[i], change)
		if err != nil {
			return nil, fmt.Errorf("writing %s: %w", change.Path, err)
		}
		ready = append(ready, r)
		written = append(written, change.Path)
	}
	// All that can well go wrong, such as a full disk, is behind us.
	for i, r := range ready {
		if err := r.apply(); err != nil {
			return written[:i], fmt.Errorf("writing %s: %w", written[i], err)
		}
	}
	return written, nil
}

// findTargets returns the real path of each change's file, and makes their folders.
func findTargets(changes []Change) ([]string, error) {
	var targets []string
	for _, change := range changes {
		target, err := findTarget(change.Path)
		if err != nil {
			return nil, err
		}
		if slices.Contains(targets, target) && !isStream(target) {
			return nil, fmt.Errorf("two results would go to %s, and one would be lost; give each a file of its own", change.Path)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func findTarget(path string) (string, error) {
	if isStream(path) {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	path, err := Inside(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(path); err == nil {
		return RealPath(path)
	}
	folder, err := RealPath(filepath.Dir(path))
	return filepath.Join(folder, filepath.Base(path)), err
}

// isStream reports whether path is a device or a pipe, which must be written to and never replaced.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(fs.ModeCharDevice|fs.ModeNamedPipe) != 0
}

// RealPath returns the absolute path of a file that exists, with no symbolic link in it.
func RealPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Inside joins folder and name, and refuses a name that leaves the folder,
// by itself or through a symbolic link. The file need not exist.
func Inside(folder, name string) (string, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return "", err
	}
	defer root.Close()
	name = filepath.Clean(filepath.FromSlash(name))
	if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s must stay inside %s (%w); name the real file", name, folder, errors.Unwrap(err))
	}
	return filepath.Join(folder, name), nil
}
