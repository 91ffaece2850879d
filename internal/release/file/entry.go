package file

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// Entry is a list item that credits pull requests or commits.
type Entry struct {
	// Text is all but the credit, with what a person put after that.
	Text string
	// Refs, such as "#12 0a1b2c3", and Authors are sorted, with spaces between them.
	Refs, Authors string
	// SIGs is as in "[SIG CLI and Node]".
	SIGs string
}

const (
	creditedRef    = `\[?(#\d{1,9}|[0-9a-f]{7})(?:\]\([^)\s]*\))?`
	creditedAuthor = `\[?@([\w./-]+(?:\[bot\])?)(?:\](?:\([^)\s]*\))?)?`
)

var (
	// credit matches "(#12, #13, @dev-a) [SIG Node]", with or without links.
	credit = lazyregexp.New(`\((?P<list>` + creditedRef + `(?:,\s+(?:` + creditedRef + `|` + creditedAuthor + `))*)\)` +
		`(?:\s+\[SIG\s+(?P<sigs>[^\]]*)\])?(?:\s+_\(also\s+in\s+[^)]*\)_)?`)
	// credited captures one of a credit's refs, or else one of its authors.
	credited = lazyregexp.New(`(?:^|,\s+)(?:` + creditedRef + `|` + creditedAuthor + `)`)
)

// Entry reads the block as one, if it is.
func (b Block) Entry() (Entry, bool) {
	if !b.IsItem {
		return Entry{}, false
	}
	start, end := findCredit(b.Text)
	if end == 0 {
		return Entry{}, false
	}
	match := credit.FindStringSubmatch(b.Text[start:end])
	var refs, authors []string
	for _, item := range credited.FindAllStringSubmatch(match[credit.SubexpIndex("list")], -1) {
		refs = append(refs, item[1])
		authors = append(authors, item[2])
	}
	return Entry{
		Text:    strings.TrimSpace(strings.TrimSpace(b.Text[:start]) + b.Text[end:]),
		Refs:    sortedWords(refs),
		Authors: sortedWords(authors),
		SIGs:    strings.Join(strings.Fields(match[credit.SubexpIndex("sigs")]), " "),
	}, true
}

func sortedWords(words []string) string {
	slices.Sort(words)
	return strings.TrimSpace(strings.Join(slices.Compact(words), " "))
}

// findCredit tells an item's credit from references that look like one. It
// prefers one that ends a line, then one that has more than a number, then the last.
func findCredit(text string) (start, end int) {
	best := 0
	for _, at := range credit.FindAllStringIndex(text, -1) {
		rank := 0
		if at[1] == len(text) || text[at[1]] == '\n' {
			rank += 2
		}
		if strings.ContainsAny(text[at[0]:at[1]], "@[") {
			rank++
		}
		if rank >= best {
			best, start, end = rank, at[0], at[1]
		}
	}
	return start, end
}

// Content is what a block says, wherever it is. An entry that was imported has
// the same when it comes back, escaped and with its credit last.
func (b Block) Content() Entry {
	entry, ok := b.Entry()
	if !ok {
		return Entry{Text: b.normal()}
	}
	entry.Text = unwrap(inert.Markdown(entry.Text))
	return entry
}

func (b Block) isEntry() bool {
	_, ok := b.Entry()
	return ok
}
