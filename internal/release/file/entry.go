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

// credited matches up to the last credit of an item, such as "(#12, @dev-a) [SIG Node]", with or without links.
var credited = regexp.MustCompile(`(?s)^(?P<text>.*)` +
	`\(\[?#(?P<pr>\d+)(?:\]\([^)\s]*\))?` +
	`(?:,\s+\[?@(?P<author>[\w./-]+(?:\[bot\])?)(?:\](?:\([^)\s]*\))?)?)?\)` +
	`(?:\s+\[SIG\s+(?P<sigs>[^\]]*)\])?(?: _\(also in [^)]*\)_)?(?P<rest>.*)$`)

// Entry reads the block as one, if it is.
func (b Block) Entry() (Entry, bool) {
	match := credited.FindStringSubmatch(b.Text)
	if !b.IsItem || match == nil {
		return Entry{}, false
	}
	part := func(name string) string { return match[credited.SubexpIndex(name)] }
	pr, err := strconv.Atoi(part("pr"))
	return Entry{
		Text:   strings.TrimSpace(strings.TrimSpace(part("text")) + part("rest")),
		PR:     pr,
		Author: part("author"),
		SIGs:   strings.Join(strings.Fields(part("sigs")), " "),
	}, err == nil
}

// Content is what a block says, wherever it is. An entry that was imported has
// the same when it comes back, escaped and with its credit last.
func (b Block) Content() Entry {
	entry, ok := b.Entry()
	if !ok {
		return Entry{Text: b.Text}
	}
	entry.Text = inert.Markdown(entry.Text)
	return entry
}

func (b Block) isEntry() bool {
	_, ok := b.Entry()
	return ok
}
