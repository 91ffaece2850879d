package carry

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/merge"
)

// sample is the release with a placeholder for each text, which shows what the template prints around it.
type sample struct {
	// frames match an entry of each note, and capture its text and any further lines.
	frames map[merge.Subject][]*regexp.Regexp
	// hasCredits is set if entries are printed whole, as in "- Text (#12, @dev-a) [SIG Node]".
	hasCredits bool
	// refs are the release's pull requests and commits, as credits name them.
	refs map[string]bool
	// headings are those that the template puts above the highlights and the known issues.
	headings map[string]merge.Input
}

var (
	placeholder = regexp.MustCompile(`(?i)placeholder\d+x`)
	itemMark    = regexp.MustCompile(`^ *(?:[-*+]|\d+[.)])\s+`)
	// loose matches what a formatter, or a flag for links, may have changed in a quoted pattern.
	loose = regexp.MustCompile(`\s+|\\\*|_`)
)

func (im *importer) readSample() (sample, error) {
	parts, built := im.result.Parts, im.result.Release
	renderer, err := release.NewRenderer(im.project.Quiet(), im.Style, "markdown")
	if err != nil {
		return sample{}, err
	}
	built.Highlights, built.KnownIssues, built.Notes = "Some highlights.", "Some issues.", slices.Clone(built.Notes)
	texts := map[string]int{}
	for i, note := range slices.Backward(built.Notes) {
		texts[note.Text] = i // notes with one text are folded, and must stay so
	}
	for i, note := range built.Notes {
		built.Notes[i].Text = fmt.Sprintf("Placeholder%dx", texts[note.Text])
		if note.From == changelog.FromTitles {
			built.Notes[i].Landing = note.Landing.Reworded(built.Notes[i].Text)
		}
	}
	fresh, err := renderer.Fresh(parts, built, time.Time{})
	s := sample{frames: map[merge.Subject][]*regexp.Regexp{}, headings: map[string]merge.Input{}, refs: map[string]bool{}}
	for _, m := range parts.Input.Merges {
		s.refs[m.Ref().String()] = true
	}
	for _, b := range fresh.Blocks() {
		if b.Level > 0 && (b.Input == merge.Highlights || b.Input == merge.KnownIssues) {
			s.headings[strings.ToLower(b.Title())] = b.Input
		}
		around := placeholder.Split(content(b), 2)
		if len(around) < 2 {
			continue
		}
		whole, _ := s.readCredit(b, false)
		for _, subject := range b.About {
			s.hasCredits = s.hasCredits || placeholder.FindString(whole.text) == whole.text && whole.text != ""
			s.frames[subject] = append(s.frames[subject], regexp.MustCompile(`(?s)^`+quote(around[0])+`(.+?)`+quote(around[1])+`(\n.*)?$`))
		}
	}
	return s, err
}

func quote(text string) string {
	return loose.ReplaceAllStringFunc(regexp.QuoteMeta(text), func(match string) string {
		if strings.TrimSpace(match) == "" {
			return `\s+`
		}
		return `[*_]`
	})
}

// content returns a block without the mark and the indent of an item.
func content(b *merge.Block) string {
	mark := itemMark.FindString(b.Text)
	return strings.TrimSpace(strings.ReplaceAll(b.Text[len(mark):], "\n"+strings.Repeat(" ", len(mark)), "\n"))
}

// entry is what a block says of a note.
type entry struct {
	text string
	// The rest are set if it has a credit. Its text then starts with any scope.
	refs, authors []string
	sigs          string
}

// read returns false for a block that is no entry.
func (s sample) read(b *merge.Block, subject merge.Subject) (entry, bool) {
	// A rebase changes the hash in the entry of a commit.
	isCommit := subject.Name != "" && !strings.HasPrefix(subject.Name, "#")
	if e, ok := s.readCredit(b, isCommit); ok && s.hasCredits {
		return e, true
	}
	for _, frame := range s.frames[subject] {
		if match := frame.FindStringSubmatch(content(b)); match != nil {
			return entry{text: match[1] + match[2]}, true
		}
	}
	return entry{}, false
}

const (
	creditedRef    = `\[?(#\d{1,9}|[0-9a-f]{7})(?:\]\([^)\s]*\))?`
	creditedAuthor = `\[?@([\w./-]+(?:\[bot\])?)(?:\](?:\([^)\s]*\))?)?`
	// creditPattern matches "(#12, #13, @dev-a) [SIG Node]", with or without links.
	creditPattern = `\((?P<list>` + creditedRef + `(?:,\s+(?:` + creditedRef + `|` + creditedAuthor + `))*)\)` +
		`(?:\s+\[SIG\s+(?P<sigs>[^\]]*)\])?(?:\s+[_*]\(also\s+in\s+[^)]*\)[_*])?`
)

var (
	credit       = regexp.MustCompile(creditPattern)
	endingCredit = regexp.MustCompile(`(?m)` + creditPattern + `$`)
	anyRef       = regexp.MustCompile(creditedRef)
	// credited captures one of a credit's refs, or else one of its authors.
	credited = regexp.MustCompile(`(?:^|,\s+)(?:` + creditedRef + `|` + creditedAuthor + `)`)
)

// readCredit takes the last credit that names a pull request or a commit of the release, or else any commit if so asked.
func (s sample) readCredit(b *merge.Block, anyCommit bool) (entry, bool) {
	text := content(b)
	for _, at := range slices.Backward(credit.FindAllStringIndex(text, -1)) {
		match := credit.FindStringSubmatch(text[at[0]:at[1]])
		e := entry{text: strings.TrimSpace(text[:at[0]]) + text[at[1]:], sigs: strings.Join(strings.Fields(match[credit.SubexpIndex("sigs")]), " ")}
		for _, item := range credited.FindAllStringSubmatch(match[credit.SubexpIndex("list")], -1) {
			e.refs, e.authors = append(e.refs, strings.Fields(item[1])...), append(e.authors, strings.Fields(item[2])...)
		}
		if b.IsItem() && slices.ContainsFunc(e.refs, func(ref string) bool { return s.refs[ref] || anyCommit && ref[0] != '#' }) {
			return e, true
		}
	}
	return entry{}, false
}
