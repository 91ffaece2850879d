package learn

import (
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/text/stencil"
)

// writer lays out a template as a person would: each line of the changelog on a line, and each condition and loop on one of its own.
type writer struct {
	text string
}

// line adds one below some blank lines.
func (w *writer) line(gap int, s stencil.Stencil) {
	if w.text != "" {
		w.blank(gap + 1)
	}
	w.text += s.Template()
}

func (w *writer) blank(lines int) { w.text += strings.Repeat("\n", max(0, lines)) }

// action adds one that prints nothing, not even the line break before it.
func (w *writer) action(code string) {
	if w.text == "" || strings.TrimRightFunc(w.text, unicode.IsSpace) != w.text {
		w.text += "{{" + code + "}}" // a dash would take the space too
		return
	}
	w.text += "\n{{- " + code + "}}"
}

// spacing is how many blank lines a list has above its first item, and between its items.
type spacing struct{ above, between int }

// list adds a loop that prints an item for each element.
func (w *writer) list(elements string, gaps spacing, item stencil.Stencil) {
	w.blank(gaps.above - gaps.between)
	w.action("range " + elements)
	w.line(gaps.between, item)
	w.action("end")
}
