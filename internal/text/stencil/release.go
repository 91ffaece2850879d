package stencil

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// The holes in a line about a release. A date's is named after its layout.
const (
	Number         = Stencil(Open + "number .Version" + Close)
	PreviousNumber = Stencil(Open + "number .Previous" + Close)
	Minor          = Stencil(Open + "minor .Version" + Close)
	Date           = Stencil(Open + dateAction)

	dateAction = ".Date.Format "
)

// Release is what fills those holes.
type Release struct {
	// Name and Previous are those of tags, such as v1.2.0. Previous may be empty.
	Name, Previous string
	Date           time.Time
}

var (
	// compared captures the first version in the address of a comparison.
	compared = regexp.MustCompile(`/compare/[^\s)]*?(\d+\.\d[\w.+-]*?)\.\.`)
	date     = regexp.MustCompile(`\b(?:\d{4}[-/.]\d\d[-/.]\d\d|[A-Z][a-z]{2,8} \d\d?,? \d{4}|\d\d? [A-Z][a-z]{2,8},? \d{4})\b`)
)

// CutOut returns a line without the release's numbers, and without any date.
func (r Release) CutOut(line string) Stencil {
	number, previous := tagname.Expand("{number}", r.Name), tagname.Expand("{number}", r.Previous)
	if match := compared.FindStringSubmatch(line); match != nil {
		previous = match[1]
	}
	s := Of(line)
	// The number of a release is the start of that of its pre-releases.
	if len(previous) > len(number) {
		s = s.Cut(previous, PreviousNumber)
	}
	s = s.Cut(number, Number).Cut(previous, PreviousNumber).Cut(tagname.Expand("{minor}", r.Name), Minor)
	return s.MapText(func(text string) Stencil {
		return Stencil(date.ReplaceAllStringFunc(text, func(written string) string {
			if _, layout := parseDate(written); layout != "" {
				return string(Hole(dateAction + strconv.Quote(layout)))
			}
			return written
		}))
	})
}

// Fill returns a line about this release.
func (r Release) Fill(s Stencil) string {
	return s.Fill(func(action string) string {
		switch Hole(action) {
		case Number:
			return tagname.Expand("{number}", r.Name)
		case PreviousNumber:
			return tagname.Expand("{number}", r.Previous)
		case Minor:
			return tagname.Expand("{minor}", r.Name)
		}
		layout, _ := strconv.Unquote(strings.TrimPrefix(action, dateAction)) // CutOut quoted it
		return r.Date.UTC().Format(layout)
	})
}

// DateIn returns the first date in a line, or zero.
func DateIn(line string) time.Time {
	day, _ := parseDate(date.FindString(line))
	return day
}

// parseDate returns an empty layout for what is no date.
func parseDate(written string) (day time.Time, layout string) {
	for _, layout := range []string{
		time.DateOnly, "2006/01/02", "2006.01.02",
		"January 2, 2006", "Jan 2, 2006", "January 02, 2006", "Jan 02, 2006", "January 2 2006", "Jan 2 2006",
		"2 January 2006", "2 Jan 2006", "02 January 2006", "02 Jan 2006", "2 January, 2006",
	} {
		if day, err := time.Parse(layout, written); err == nil && day.Format(layout) == written {
			return day, layout
		}
	}
	return time.Time{}, ""
}
