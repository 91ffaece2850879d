package file

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// Entry is a list item that credits a pull request.
type Entry struct {
	// Text is all but the credit, with what a person put after that.
	Text string
	PR   int
	// Author is empty if the credit names none. SIGs is as in "[SIG CLI and Node]".
	Author, SIGs string
}

// credit matches "(#12, @dev-a) [SIG Node]", with or without links. It captures the number, the author and the SIGs.
var credit = regexp.MustCompile(`\(\[?#(\d{1,9})(?:\]\([^)\s]*\))?` +
	`(?:,\s+\[?@([\w./-]+(?:\[bot\])?)(?:\](?:\([^)\s]*\))?)?)?\)` +
	`(?:\s+\[SIG\s+([^\]]*)\])?(?:\s+_\(also\s+in\s+[^)]*\)_)?`)

// Entry reads the block as one, if it is.
func (b Block) Entry() (Entry, bool) {
	start, end := findCredit(b.Text)
	if !b.IsItem || end == 0 {
		return Entry{}, false
	}
	match := credit.FindStringSubmatch(b.Text[start:end])
	pr, _ := strconv.Atoi(match[1]) // it has nine digits at most
	return Entry{
		Text:   strings.TrimSpace(strings.TrimSpace(b.Text[:start]) + b.Text[end:]),
		PR:     pr,
		Author: match[2],
		SIGs:   strings.Join(strings.Fields(match[3]), " "),
	}, true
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
