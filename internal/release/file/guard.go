package file

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// ErrEdited is the fault that an EditedError wraps.
var ErrEdited = errors.New("people have edited the section")

// EditedError says what writing a release would undo of what people did to its section.
type EditedError struct {
	Release string
	// Lost was written or changed by a person.
	Lost []Block
	// Back was deleted, moved or reworded by a person, and would come back.
	Back []Block
}

func (e EditedError) Error() string {
	return fmt.Sprintf("%s for %s, so it was left as it is%s", ErrEdited, e.Release, e.List())
}

// List returns the blocks, each after a line feed. It is empty if there are none.
func (e EditedError) List() string {
	var out strings.Builder
	if len(e.Lost) > 0 {
		out.WriteString("\nThis would be lost:")
	}
	for _, b := range e.Lost {
		fmt.Fprintf(&out, "\n  %d: %s", b.Line, b)
	}
	if len(e.Back) > 0 {
		out.WriteString("\nThis was deleted, moved or reworded, and would come back:")
	}
	for _, b := range e.Back {
		fmt.Fprintf(&out, "\n  %s", b)
	}
	return out.String()
}

func (e EditedError) Unwrap() error { return ErrEdited }

// String returns the block on one line.
func (b Block) String() string {
	switch {
	case b.IsItem:
		return "- " + inert.Line(b.Text)
	case b.Level > 0:
		return strings.Repeat("#", b.Level) + " " + inert.Line(b.Text)
	}
	return inert.Line(b.Text)
}

// Guard returns an EditedError unless the section can take its new text and lose nothing of people's.
func (s *Section) Guard() error {
	r := s.release
	edits := EditedError{Release: r.Name, Lost: s.notIn(s.Blocks, s.Fresh)}
	if len(edits.Lost) > 0 && !s.HasStamp() && r.Earlier != nil {
		earlier, err := r.Earlier()
		if err != nil {
			return err
		}
		rendered := parse(earlier)
		edits.Lost = s.withoutGenerated(s.notIn(edits.Lost, rendered.blocks(0, len(rendered.lines))))
	}
	present := stampOf(slices.Concat(s.Blocks, pullBlocks(s.Blocks)))
	wasTakenOut := func(b Block) bool { return s.written.has(b) && !present.has(b) }
	for _, b := range s.Fresh {
		// An entry stays deleted even if its author has reworded it since.
		if wasTakenOut(b) || slices.ContainsFunc(pullBlocks([]Block{b}), wasTakenOut) {
			edits.Back = append(edits.Back, b)
		}
	}
	if len(edits.Lost)+len(edits.Back) > 0 {
		return edits
	}
	return nil
}

// notIn returns those of some blocks that gatelog did not write, and whose content is not among others.
func (s *Section) notIn(blocks, others []Block) []Block {
	suspects := slices.DeleteFunc(slices.Clone(blocks), s.written.has)
	if len(suspects) == 0 {
		return nil
	}
	// Each of the others stands for one block only, so a second copy is not overlooked.
	spare := map[Entry]int{}
	for _, b := range others {
		spare[b.essence()]++
	}
	for _, b := range blocks {
		if s.written.has(b) {
			spare[b.essence()]--
		}
	}
	var missing []Block
	for _, b := range suspects {
		essence := b.essence()
		if spare[essence] <= 0 {
			missing = append(missing, b)
		}
		spare[essence]--
	}
	return missing
}

// essence is a block's content. Under the heading of a SIG, the list of SIGs follows from where the entry was put.
func (b Block) essence() Entry {
	content := b.Content()
	if b.Level > 0 {
		content.Text = strings.ToLower(content.Text)
	}
	if strings.HasPrefix(b.Under, "SIG ") || strings.HasPrefix(b.Above, "SIG ") {
		content.SIGs = ""
	}
	return content
}
