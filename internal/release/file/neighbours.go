package file

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/stencil"
)

// headingForm is how a release is headed, with holes for its numbers and its date.
type headingForm struct {
	// anchor is the line above the heading, if that is one.
	anchor, text stencil.Stencil
	// underline is the mark of an underlined heading, "=" or "-".
	underline string
}

// headLikeNeighbours gives a release the heading that those around it have. One that was written with the plain heading keeps that.
func (s *section) headLikeNeighbours(fresh merge.Fresh, r Release, release name, stored merge.Stored) merge.Fresh {
	stamp := merge.ReadStamp(stored.Body)
	form, found := s.usualHeading(release)
	if !found || stored.Title == fresh.Title || stamp.HasTitle(fresh.Title) || form.text.Has(stencil.PreviousNumber) && r.Previous == "" {
		return fresh
	}
	values := stencil.Release{Name: inert.Plain(r.Name), Previous: inert.Plain(r.Previous), Date: stamp.Date}
	if values.Date.IsZero() {
		values.Date = r.Date
	}
	text := values.Fill(form.text)
	title := strings.Repeat("#", s.title.level) + " " + text + "\n"
	if form.underline != "" {
		title = text + "\n" + strings.Repeat(form.underline, len(text)) + "\n"
	}
	if !startsWithTitle(title, release) {
		return fresh
	}
	fresh.Title, fresh.Date = title, time.Time{}
	if form.text.Has(stencil.Date) {
		fresh.Date = values.Date
	}
	s.above = values.Fill(form.anchor)
	return fresh
}

// usualHeading returns the form that most of the nearest releases have.
func (s *section) usualHeading(release name) (headingForm, bool) {
	const nearest = 3
	others := slices.DeleteFunc(peersOf(s.file.releases, release), func(h heading) bool { return h.has(release) })
	// Older releases come first, so that a new one leaves this one's heading as it is.
	at, _ := slices.BinarySearchFunc(others, s.title.line, heading.compareLine)
	before, after := others[:at], others[at:]
	slices.Reverse(before)
	if isOldestFirst(peersOf(s.file.releases, release), release) {
		before, after = after, before
	}
	others = slices.Concat(after, before)
	var best headingForm
	counts := map[headingForm]int{}
	for _, h := range others[:min(nearest, len(others))] {
		form := s.file.formOf(h)
		counts[form]++
		if counts[form] > counts[best] && form.isReusable(counts[form] > 1) && !h.informal {
			best = form
		}
	}
	return best, best.text != ""
}

func (d *document) formOf(h heading) headingForm {
	own := stencil.Release{Name: h.names[0].written}
	form := headingForm{text: own.CutOut(h.text)}
	if h.end > h.line+1 {
		form.underline = d.lines[h.end-1][:1]
	}
	if h.line > 0 && isAnchor(d.lines[h.line-1]) {
		if anchor := own.CutOut(strings.TrimSpace(d.lines[h.line-1]) + "\n"); anchor.Has(stencil.Number) {
			form.anchor = anchor
		}
	}
	return form
}

var (
	// tagPrefix matches what stands before the number in a word such as "api/v1.2.0".
	tagPrefix = regexp.MustCompile(`[\w/@-]*` + string(stencil.Number))
	ownNumber = regexp.MustCompile(`\bv?\d|\d\.\d`)
)

// isReusable reports whether a form says nothing that is one release's own. Words such as a code name are, unless several have them.
func (f headingForm) isReusable(isShared bool) bool {
	shown := htmlTag.ReplaceAllString(inlineLink.ReplaceAllString(string(f.text), "$1"), " ")
	shown = stencil.Stencil(tagPrefix.ReplaceAllString(shown, "")).Text()
	hasOtherVersion := minorVersion.MatchString(f.text.Text()) && !isShared
	return !ownNumber.MatchString(shown) && !hasOtherVersion && (isShared || usualLead.MatchString(prose(splitWords(shown))))
}
