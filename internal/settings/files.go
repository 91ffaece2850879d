package settings

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// onlyTalks matches prose, logs, schemas and Go's tests, which speak of settings and make none.
var onlyTalks = regexp.MustCompile(`(?i)(?:\.(?:md|mdx|markdown|rst|adoc|html?|svg|log|sum|lock|proto)|_test\.go)$`)

// Path scans a file, or the files below a folder.
func (s *Scanner) Path(root string) error {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return s.readFile(root)
	}
	return textfile.Walk(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(root, name)
		switch {
		case errors.Is(err, textfile.ErrBrokenLink):
			s.noteUnread(file, "it is a symbolic link that cannot be followed")
			return nil
		case err != nil:
			return textfile.FolderError(root, err)
		case entry.IsDir() && name != "." && isSkippedFolder(path.Base(name)):
			return fs.SkipDir
		case !entry.Type().IsRegular() || onlyTalks.MatchString(name):
			return nil
		}
		return s.readInFolder(file)
	})
}

// readInFolder notes a file that cannot be read, and goes on. Only settings that are past a limit stop the scan.
func (s *Scanner) readInFolder(file string) error {
	if startsAsBinary(file) {
		if filepath.Ext(file) == ".tgz" { // a packed Helm chart
			s.noteUnread(file, notText)
		}
		return nil
	}
	err := s.readByKind(file)
	switch {
	case err == nil:
	case errors.Is(err, textfile.ErrOverLimit) && !codeFile.MatchString(file):
		return err
	case errors.Is(err, errTemplate):
		s.noteUnread(file, "it cannot be read: it is "+errTemplate.Error())
	default:
		s.noteUnread(file, "it cannot be read: "+err.Error())
	}
	return nil
}

func (s *Scanner) readByKind(file string) error {
	text, err := textfile.Read(file)
	if err != nil {
		return err
	}
	if checkHasContent(file, text) != nil {
		return nil // any folder may have such files
	}
	if isCode(file, text) {
		s.Searched++
		s.code(file, text)
		return nil
	}
	return s.Text(file, text)
}

func isSkippedFolder(name string) bool {
	return name == ".git" || name == "vendor" || name == "node_modules"
}

// startsAsBinary looks only at the start, since a program or an archive may be far past the limit for a file.
func startsAsBinary(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false // reading it will say why
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(textfile.NewReader(file), 4096))
	return !isText(start)
}

func (s *Scanner) readFile(name string) error {
	text, err := textfile.Read(name)
	if err != nil {
		return err
	}
	return s.Text(name, text)
}
