package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// ErrBrokenLink is wrapped in the error for a symbolic link that cannot be followed.
var ErrBrokenLink = errors.New("is a symbolic link that cannot be followed")

// Stat is fs.Stat, except that a link to nothing does not pass for a file that is not there.
func Stat(fsys fs.FS, name string) (fs.FileInfo, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, blameLink(fsys, name, err)
	}
	return info, nil
}

// blameLink explains a failure to reach a file by the link on its path, if there is a broken one.
func blameLink(fsys fs.FS, name string, err error) error {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		target, linkErr := fs.ReadLink(fsys, name)
		if linkErr != nil {
			continue
		}
		if _, statErr := fs.Stat(fsys, name); statErr != nil {
			return fmt.Errorf("%s %w to %s; mend it, or put the file itself there", name, ErrBrokenLink, target)
		}
	}
	return err
}

// maxLinks ends a loop of links.
const maxLinks = 40

// Resolve returns the path within fsys that a name leads to, with no link in
// it. It refuses a link that leads out. The file need not exist.
func Resolve(fsys fs.FS, name string) (string, error) {
	if !fs.ValidPath(name) {
		return "", fs.ErrInvalid
	}
	resolved := "."
	rest := strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(resolved, rest[0])
		rest = rest[1:]
		target, err := fs.ReadLink(fsys, next)
		if err == nil {
			links++
			rest = append(strings.Split(filepath.ToSlash(target), "/"), rest...)
		} else {
			resolved = next
		}
		if !fs.ValidPath(resolved) || filepath.IsAbs(target) || path.IsAbs(target) || links > maxLinks {
			return "", fmt.Errorf("%s %w within the repository", name, ErrBrokenLink)
		}
	}
	return resolved, nil
}
