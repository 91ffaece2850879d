// Package mentions finds where a tree speaks of its gates outside their declarations.
package mentions

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/table"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/text/textedit"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Request says what to look for.
type Request struct {
	// Names are those of all the gates that the project has, or is known to have had.
	Names []string
	// Followed are the gates whose references in Go, and whose sentences, are wanted.
	Followed []decl.Declaration
	// Everything also reads Go's tests, and the files that can set no gate.
	Everything bool
	// Ignore adds to the paths that describe the past.
	Ignore []string
	// AllCode reads the Go files in those paths too, since they still have to compile.
	AllCode bool
}

// Index is the mentions of one tree.
type Index struct {
	Lists []*table.List
	// Settings are those of any program's gates, since only the past can tell which were the project's.
	Settings   []settings.Group
	References []gosource.Reference
	Paragraphs []Paragraph
	// Texts holds the files in which any of these were found, or in which a followed gate is named.
	Texts map[string][]byte
	// Waivers are those in the comments of each of these files.
	Waivers map[string][]decl.Waiver
	// Emulates is set if the code lets users choose an earlier version to behave as. It is known only if gates are followed.
	Emulates bool
	// Lost are the files that git lacks, and Unparsed the Go files that name a followed gate and do not parse.
	Lost, Unparsed []string
}

// mostLost is how many files git may lack before the clone counts as broken.
const mostLost = 100

// Paragraph is a page's paragraph, or a comment in Go, that names a followed gate.
type Paragraph struct {
	// Lines are without the marks of a comment or a list.
	Lines []decl.Line
}

// Text returns the lines, joined by line feeds.
func (p Paragraph) Text() string {
	var lines []string
	for _, line := range p.Lines {
		lines = append(lines, line.Text)
	}
	return strings.Join(lines, "\n")
}

// From returns the rest of the line in which an offset of Text lies.
func (p Paragraph) From(offset int) decl.Span {
	for _, line := range p.Lines {
		if offset <= len(line.Text) {
			return line.Part(offset, len(line.Text))
		}
		offset -= len(line.Text) + 1
	}
	return decl.Span{}
}

type reader struct {
	Index
	Request
	isGate  map[string]bool
	scanner *settings.Scanner
	finder  *gosource.Finder
}

// Read reads all of a tree but the paths that are ignored. It follows no symbolic link.
func Read(fsys fs.FS, source *gosource.Reader, request Request) (*Index, error) {
	r := reader{Request: request, isGate: map[string]bool{}, scanner: settings.New(request.Names), finder: source.NewFinder(fsys, request.Followed)}
	r.Texts, r.Waivers = map[string][]byte{}, map[string][]decl.Waiver{}
	for _, name := range request.Names {
		r.isGate[name] = true
	}
	past := newPastPaths()
	var buffer bytes.Buffer
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".":
			return nil
		case entry.IsDir() && (isNeverRead(entry.Name()) || !r.AllCode && matchesAny(r.Ignore, name)):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !r.wants(name) || r.ignores(name):
			return nil
		case path.Ext(name) != ".go" && past.has(name):
			return nil // code is never about the past, whatever its folder is called
		}
		err = textfile.ReadInto(&buffer, fsys, name)
		if err == nil {
			r.readFile(name, buffer.Bytes())
		}
		switch {
		case errors.Is(err, textfile.ErrOverLimit):
			return nil // it is data, which nobody edits
		case errors.Is(err, textfile.ErrLost) && len(r.Lost) < mostLost:
			r.Lost = append(r.Lost, name)
			return nil
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("looking for mentions of gates: %w", err)
	}
	r.Settings = r.scanner.Groups
	return &r.Index, nil
}

func (r *reader) ignores(file string) bool {
	isNeeded := r.AllCode && path.Ext(file) == ".go"
	return !isNeeded && matchesAny(r.Ignore, file)
}

func isNeverRead(folder string) bool {
	return slices.Contains([]string{".git", "vendor", "node_modules", "testdata"}, folder)
}

var (
	isPage = regexp.MustCompile(`(?i)\.(?:md|mdx|markdown)$`)
	// isNoText matches the files that are not worth reading, of which a website has many.
	isNoText = regexp.MustCompile(`(?i)\.(?:png|jpe?g|gif|ico|webp|svg|pdf|woff2?|ttf|eot|otf|mp4|t?gz|zip|tar|jar|s?css|map|sum|lock|excalidraw|drawio)$`)
)

func (r *reader) wants(name string) bool {
	if path.Ext(name) == ".go" {
		return len(r.Followed) > 0 && (r.Everything || !IsTest(name))
	}
	return !isNoText.MatchString(name) && (r.Everything || isPage.MatchString(name) || settings.MayBeIn(name))
}

// IsTest reports whether a Go file is a test, or only serves tests.
func IsTest(name string) bool {
	return strings.HasSuffix(name, "_test.go") || gosource.IsTestSupport(name) || strings.Contains(name, "/test/")
}

// readFile is given a text that is valid only during the call.
func (r *reader) readFile(name string, text []byte) {
	var isKept bool
	switch {
	case bytes.IndexByte(text, 0) >= 0:
	case path.Ext(name) == ".go":
		isKept = r.readCode(name, text)
	case isPage.MatchString(name):
		isKept = r.readPage(name, text)
	default:
		isKept = settings.MayBeIn(name) && r.scanner.Sample(name, text) || r.Everything && r.namesFollowed(text)
	}
	if isKept {
		r.Texts[name] = bytes.Clone(text)
	}
	if isKept && !isPage.MatchString(name) {
		r.addWaivers(name, text, 0, len(text))
	}
}

// addWaivers reads the part of a file's text from start to end.
func (r *reader) addWaivers(name string, text []byte, start, end int) {
	const mark = "gatelog:ignore"
	for line := range bytes.Lines(text[start:end]) {
		if at := bytes.Index(line, []byte(mark)); at >= 0 {
			span := decl.SpanIn(name, textedit.LineOf(text, start), columnOf(text, start+at), len(mark))
			comment := decl.Comment{{Text: string(bytes.TrimSpace(line)), Span: span}}
			r.Waivers[name] = append(r.Waivers[name], comment.Waivers()...)
		}
		start += len(line)
	}
}

func (r *reader) namesFollowed(text []byte) bool {
	return slices.ContainsFunc(r.Followed, func(d decl.Declaration) bool { return bytes.Contains(text, []byte(d.Name)) })
}

// emulates reports whether some code takes --emulated-version.
func emulates(text []byte) bool {
	return slices.ContainsFunc([]string{".SetEmulationVersion", "GlobalsRegistry.AddFlags(", `"emulated-version"`}, func(sign string) bool {
		return bytes.Contains(text, []byte(sign))
	})
}

func (r *reader) readCode(name string, text []byte) bool {
	r.Emulates = r.Emulates || emulates(text) && !IsTest(name)
	references, comments, err := r.finder.Find(name, text)
	if err != nil {
		r.Unparsed = append(r.Unparsed, name)
	}
	r.References = append(r.References, references...)
	for _, comment := range comments {
		r.addParagraph(Paragraph{Lines: comment})
	}
	return references != nil || comments != nil
}

func (r *reader) addParagraph(p Paragraph) {
	if r.namesFollowed([]byte(p.Text())) {
		r.Paragraphs = append(r.Paragraphs, p)
	}
}
