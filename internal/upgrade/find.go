package upgrade

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

var (
	mayHoldSettings = regexp.MustCompile(`(?i)feature[-_]?gates`)
	dataExtensions  = []string{".yaml", ".yml", ".json"}
	// configExtensions are those of the files that are read in a folder. Prose and
	// source code are left out, since they only talk about settings.
	configExtensions = append([]string{"", ".conf", ".config", ".cfg", ".env", ".service", ".args", ".flags"}, dataExtensions...)
)

// ReadPath finds the settings in a file, or in the files below a folder. In a
// folder, a file that cannot be read is returned as unjudged, and stops nothing.
func ReadPath(root string) (groups []Group, unread []Unjudged, err error) {
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		return readFolder(root)
	}
	groups, err = readFile(root)
	return groups, nil, err
}

func readFolder(root string) (groups []Group, unread []Unjudged, err error) {
	skip := func(file, reason string) {
		unread = append(unread, Unjudged{File: file, Line: 1, Gates: []string{}, Reason: reason})
	}
	err = textfile.Walk(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(root, name)
		switch {
		case errors.Is(err, textfile.ErrBrokenLink):
			skip(file, "it is a symbolic link that cannot be followed")
			return nil
		case err != nil:
			return textfile.FolderError(root, err)
		case entry.IsDir() && name != "." && isSkippedFolder(path.Base(name)):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !hasExtension(name, configExtensions):
			return nil
		}
		found, err := readFile(file)
		if err != nil {
			skip(file, fmt.Sprintf("it cannot be read (%v); if it is a template, render it first", err))
		}
		groups = append(groups, found...)
		return nil
	})
	return groups, unread, err
}

func isSkippedFolder(name string) bool {
	return name == ".git" || name == "vendor" || name == "node_modules"
}

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

func readFile(name string) ([]Group, error) {
	text, err := textfile.Read(name)
	if err != nil {
		return nil, err
	}
	return Find(name, text)
}

// Find returns the settings in one file: YAML, JSON, a systemd unit, an env file or a script.
func Find(name string, text []byte) ([]Group, error) {
	isBinary := bytes.IndexByte(text, 0) >= 0
	if isBinary || !mayHoldSettings.Match(text) {
		return nil, nil
	}
	text = bytes.ReplaceAll(textfile.LF(text), []byte("\r"), []byte("\n"))
	f := finder{file: name, lines: strings.Split(string(text), "\n")}
	documents, err := yamlfile.DocumentsOrJSON(name, text)
	// A syntax error matters only in a file that is meant to be YAML or JSON. Any other is read as text.
	if err != nil && (hasExtension(name, dataExtensions) || looksLikeManifest.Match(text)) {
		return nil, err
	}
	f.readContent(documents, string(text), location{line: 1, exact: true, name: name})
	return f.groups, nil
}

// looksLikeManifest matches text that starts with "{", "apiVersion:" or "kind:", after any comments and "---".
var looksLikeManifest = regexp.MustCompile(`\A(?:\s*(?:#.*|---)\n)*\s*(?:\{|apiVersion:|kind:)`)

// finder collects the settings of one file.
type finder struct {
	file   string
	lines  []string
	groups []Group
	// cursor is where the last setting was placed, so that a repeated name is placed at its next occurrence.
	cursor struct{ line, column int }
}

// keep records a group, unless it sets no gate.
func (f *finder) keep(g Group) {
	if g.Settings != nil {
		f.groups = append(f.groups, g)
	}
}
