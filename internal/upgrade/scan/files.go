package scan

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// onlyTalks matches prose, logs and source code, which speak of settings and make none.
var onlyTalks = regexp.MustCompile(`(?i)\.(?:md|mdx|markdown|rst|adoc|html?|svg|log|patch|diff|sum|lock` +
	`|go|proto|py|rb|rs|js|ts|java|c|h|cs)$`)

// Path scans a file, or the files below a folder. In a folder, a file that
// cannot be read is noted and stops nothing, unless it is past a limit.
func (s *Scanner) Path(root string) error {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return s.readFile(root)
	}
	return textfile.Walk(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(root, name)
		switch {
		case errors.Is(err, textfile.ErrBrokenLink):
			s.Unread = append(s.Unread, Unread{File: file, Reason: "it is a symbolic link that cannot be followed"})
			return nil
		case err != nil:
			return textfile.FolderError(root, err)
		case entry.IsDir() && name != "." && isSkippedFolder(path.Base(name)):
			return fs.SkipDir
		case !entry.Type().IsRegular() || onlyTalks.MatchString(name) || isBinary(file):
			return nil
		}
		err = s.readFile(file)
		switch {
		case err == nil, errors.Is(err, textfile.ErrOverLimit):
			return err
		case errors.Is(err, errTemplate):
			s.Unread = append(s.Unread, Unread{File: file, Reason: "it cannot be read: it is " + errTemplate.Error()})
		default:
			s.Unread = append(s.Unread, Unread{File: file, Reason: "it cannot be read: " + err.Error()})
		}
		return nil
	})
}

func isSkippedFolder(name string) bool {
	return name == ".git" || name == "vendor" || name == "node_modules"
}

// isBinary looks only at the start, since a program or an archive may be far past the limit for a file.
func isBinary(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false // reading it will say why
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(textfile.NewReader(file), 4096))
	return bytes.IndexByte(start, 0) >= 0
}

func (s *Scanner) readFile(name string) error {
	text, err := textfile.Read(name)
	if err != nil {
		return err
	}
	return s.Text(name, text)
}
