package merge

import (
	"strings"
	"time"
)

// Fresh is a release as it is rendered now, with what the renderer knows about it.
type Fresh struct {
	// Title is the lines of its heading. It is empty where the heading is among Lines.
	Title string
	Lines []Line
	// Dropped are the notes that maps leave out.
	Dropped []Origin
	// Inputs are those that this run has. It has a map only for the subjects that Mapped names.
	Inputs []Input
	Mapped []string
	// Groups are the titles that notes may be listed under. A heading that
	// has one of them is that group's, and is no other heading with a new name.
	Groups []string
	// Date is zero unless the text shows it.
	Date time.Time

	// deleted are the blocks that people have taken out of the changelog that this comes from.
	deleted []*Block
}

// Line is one line of Markdown, with its ending.
type Line struct {
	Text string
	Origin
}

// Origin says why the renderer printed something.
type Origin struct {
	About  []Subject
	Urgent bool
	// Input is what supplied it, if the repository and its pull requests did not.
	Input Input
}

// Subject is a note, a gate, or another thing that a changelog lists.
type Subject struct {
	// Name is "#12" for a pull request.
	Name string
	// Nth tells the notes of one pull request apart.
	Nth int
}

// Input is something that people hand to a run, and that another run may lack. Stamps store these values.
type Input byte

// The inputs.
const (
	NoInput Input = iota
	Map
	Highlights
	KnownIssues
	Artifacts
	// Changelog is a file with edits, for a draft that was published from it.
	Changelog
)

func (i Input) String() string {
	return [...]string{"input", "map", "highlights", "known issues", "artifacts", "changelog file"}[i]
}

// Body returns all below the title.
func (f Fresh) Body() string {
	var body strings.Builder
	for _, line := range f.Lines {
		body.WriteString(line.Text)
	}
	return body.String()
}

// Lines splits text that no renderer knows about.
func Lines(text string) []Line {
	var lines []Line
	for line := range strings.Lines(text) {
		lines = append(lines, Line{Text: line})
	}
	return lines
}

// Blocks returns those of the body, in order.
func (f Fresh) Blocks() []*Block { return parseFresh(f.Lines, false).Below() }
