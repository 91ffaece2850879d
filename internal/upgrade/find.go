package upgrade

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

var (
	mayHoldSettings = regexp.MustCompile(`(?i)feature[-_]?gates`)
	dataExtensions  = []string{".yaml", ".yml", ".json"}
	// In a folder, prose and source code only talk about settings.
	configExtensions = append([]string{"", ".conf", ".config", ".cfg", ".env", ".service", ".args", ".flags"}, dataExtensions...)
)

// ReadPath finds the settings in a file, or in the files below a folder. In a
// folder, a file that cannot be read is returned as unjudged, and stops nothing.
func ReadPath(root string) (groups []Group, unread []Unjudged, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		groups, err = readFile(root)
		return groups, nil, err
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return textfile.FolderError(root, err)
		case entry.IsDir() && name != "." && slices.Contains([]string{".git", "vendor", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains(configExtensions, strings.ToLower(filepath.Ext(name))):
			return nil
		}
		name = filepath.Join(root, name)
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
			return nil
		}
		found, err := readFile(name)
		if groups = append(groups, found...); err != nil {
			unread = append(unread, Unjudged{File: name, Line: 1, Gates: []string{}, Reason: fmt.Sprintf("it cannot be read (%v); if it is a template, render it first", err)})
		}
		return nil
	})
	return groups, unread, err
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
	if !mayHoldSettings.Match(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, nil
	}
	text = bytes.ReplaceAll(textfile.LF(text), []byte("\r"), []byte("\n"))
	f := finder{file: name, lines: strings.Split(string(text), "\n")}
	documents, err := yamlfile.DocumentsOrJSON(name, text)
	if err != nil && (slices.Contains(dataExtensions, strings.ToLower(filepath.Ext(name))) || looksLikeManifest.Match(text)) {
		return nil, err
	}
	f.readContent(documents, string(text), context{line: 1, exact: true, name: name})
	return f.groups, nil
}

var looksLikeManifest = regexp.MustCompile(`\A(?:\s*(?:#.*|---)\n)*\s*(?:\{|apiVersion:|kind:)`)

// finder collects the settings of one file.
type finder struct {
	file   string
	lines  []string
	groups []Group
	// cursor is where the last setting was placed, so that a repeated name is placed at its next occurrence.
	cursor struct{ line, column int }
}

// place looks for a gate's name in the file, from a line on. Searching the raw
// text serves every way of quoting, folding and embedding alike.
func (f *finder) place(gate string, line int) Place {
	const reach = 200
	line = min(max(line, 1), len(f.lines))
	for n := line; n <= min(line+reach, len(f.lines)) && gate != ""; n++ {
		text, from := f.lines[n-1], 0
		if n == f.cursor.line {
			from = f.cursor.column
		}
		if at := indexWord(text, gate, from); at >= 0 && !strings.HasPrefix(strings.TrimSpace(text), "#") {
			f.cursor.line, f.cursor.column = n, at+1
			return Place{File: f.file, Line: n, Column: at + 1, Source: text}
		} else if at := indexWord(text, gate, 0); at >= 0 && n == line { // an alias, read a second time
			return Place{File: f.file, Line: n, Column: at + 1, Source: text}
		}
	}
	return Place{File: f.file, Line: line, Column: 1, Source: f.lines[line-1]}
}

func indexWord(text, word string, from int) int {
	isLetter := func(i int) bool {
		return i >= 0 && i < len(text) && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	for {
		at := strings.Index(text[min(from, len(text)):], word)
		if at < 0 {
			return -1
		}
		if at += from; (!isLetter(at-1) || at > 1 && text[at-2] == '\\') && !isLetter(at+len(word)) {
			return at
		}
		from = at + 1
	}
}

func (f *finder) keep(g Group) {
	if g.Settings != nil {
		f.groups = append(f.groups, g)
	}
}
