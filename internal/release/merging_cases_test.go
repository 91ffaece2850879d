package release

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
)

// drafted has written three fixes and a feature.
func drafted(t *testing.T, template string, prepare func(*cycle)) *cycle {
	c := &cycle{t: t, template: template}
	for i, note := range []string{"Crash.", "Freeze.", "Leak."} {
		c.set(i+1, "kind/bug", note)
	}
	c.set(4, "kind/feature", "Resize.")
	if prepare != nil {
		prepare(c)
	}
	c.write()
	return c
}

func (c *cycle) edit(pairs ...string) {
	c.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(c.text, pair[0]) {
			c.t.Fatalf("no %q in\n%s", pair[0], c.text)
		}
		c.text = strings.ReplaceAll(c.text, pair[0], pair[1])
	}
}

var noise = regexp.MustCompile(`(?m)^# v1.1.0\n|## Changelog since.*\n|<!-- gatelog.*\n|, @dev-a|^\n| or Regression|Changes by | Upgrade Notes|### \(No, really.*\n`)

// outline returns the section on one line, without what every case has.
func (c *cycle) outline() string {
	return strings.ReplaceAll(strings.TrimSpace(noise.ReplaceAllString(c.text, "")), "\n", " | ")
}

const (
	crash   = "- Crash. (#1, @dev-a)\n"
	freeze  = "- Freeze. (#2, @dev-a)\n"
	leak    = "- Leak. (#3, @dev-a)\n"
	resize  = "- Resize. (#4, @dev-a)\n"
	feature = "## Kind | ### Feature | - Resize. (#4) | "
	asItWas = feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak. (#3)"
)

func withMaps(edits ...changelog.Edit) func(*cycle) {
	return func(c *cycle) { c.parts.Input.Edits = edits }
}

func merging(number int, kind, note string) func(*cycle) {
	return func(c *cycle) { c.set(number, "kind/"+kind, note) }
}

func knownIssues(text string) func(*cycle) {
	return func(c *cycle) { c.parts.KnownIssues = text }
}

func TestWhatAWriteKeeps(t *testing.T) {
	dropLeak := changelog.Edit{PR: 3, DoNotPublish: new(true)}
	tests := []struct {
		name          string
		before, after func(*cycle)
		edits         []string
		want, warning string
	}{
		{name: "an untouched entry follows its author, and sorts anew", edits: []string{"Leak", "Big leak"}, after: merging(1, "bug", "Halt."),
			want: feature + "### Bug | - Freeze. (#2) | - Halt. (#1) | - Big leak. (#3)"},
		{name: "a heading goes with its last entry", after: merging(4, "bug", "Resize."),
			want: "## Kind | ### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak. (#3) | - Resize. (#4)"},
		{name: "a heading stays above a person's prose", edits: []string{resize, resize + "\nTry it.\n"}, after: func(c *cycle) { c.remove(4) },
			want: "## Kind | ### Feature | Try it. | ### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak. (#3)"},
		{name: "a heading goes with the entry that was moved there", edits: []string{resize, "", crash, resize, freeze, "", leak, ""},
			after: func(c *cycle) {
				c.remove(1)
				c.remove(2)
				c.remove(3)
				c.remove(4)
				c.set(5, "kind/documentation", "Guide.")
			},
			want: "## Kind | ### Documentation | - Guide. (#5)"},
		{name: "a renamed heading", edits: []string{"Bug or Regression", "Fixes"}, after: merging(5, "bug", "Halt."),
			want: feature + "### Fixes | - Crash. (#1) | - Freeze. (#2) | - Halt. (#5) | - Leak. (#3)"},
		{name: "a heading that is another kind's is no new name", edits: []string{"### Feature", "### Documentation"}, after: merging(5, "feature", "Zoom."),
			want: "## Kind | ### Documentation | - Resize. (#4) | ### Feature | - Zoom. (#5) | ### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak. (#3)"},
		{name: "a moved entry is no neighbour", edits: []string{leak, "", resize, resize + leak}, after: merging(5, "bug", "Stall."),
			want: feature + "- Leak. (#3) | ### Bug | - Crash. (#1) | - Freeze. (#2) | - Stall. (#5)"},
		{name: "a moved entry is updated where it is", edits: []string{leak, "", resize, resize + leak}, after: merging(3, "bug", "Drip."),
			want: feature + "- Drip. (#3) | ### Bug | - Crash. (#1) | - Freeze. (#2)"},
		{name: "a deleted heading comes back with a new entry alone", edits: []string{"### Feature\n\n" + resize, ""}, after: merging(5, "feature", "Zoom."),
			want: "## Kind | ### Feature | - Zoom. (#5) | ### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak. (#3)"},
		{name: "a deleted heading above the others stays away", edits: []string{"## Changes by Kind\n", ""}, after: merging(5, "documentation", "Guide."),
			want: "### Feature | - Resize. (#4) | ### Documentation | - Guide. (#5) | ### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak. (#3)"},
		{name: "an entry that a person typed first", edits: []string{leak, leak + "- Mine. (#5, @dev-a)\n"}, after: merging(5, "bug", "Stall."),
			want: asItWas + " | - Mine. (#5)", warning: "source: - Stall."},
		{name: "prose that names a pull request is not its entry", edits: []string{leak, leak + "\nSee #5.\n"}, after: merging(5, "bug", "Stall."),
			want: asItWas + " | - Stall. (#5) | See #5."},
		{name: "deleted and changed", edits: []string{leak, ""}, after: merging(3, "feature", "Drip."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2)"},
		{name: "deleted and urgent since", edits: []string{leak, ""}, after: merging(3, "bug", "Action required: Drain."),
			want: "## Urgent | - Drain. (#3) | " + feature + "### Bug | - Crash. (#1) | - Freeze. (#2)"},
		{name: "deleted when it was urgent already", before: merging(5, "bug", "Action required: Drain."), edits: []string{"- Drain. (#5, @dev-a)\n", ""},
			after: merging(5, "bug", "Action required: Drain twice."), want: "## Urgent | " + asItWas},
		{name: "deleted, with more folded into it", edits: []string{leak, ""}, after: merging(5, "bug", "Leak."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2)", warning: "more has merged into it"},
		{name: "both changed", edits: []string{"Leak", "Big leak"}, after: merging(3, "bug", "Drip."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Big leak. (#3)", warning: "kept:   - Big leak. (#3, @dev-a)\n  source: - Drip."},
		{name: "both changed alike", edits: []string{"Leak", "Leaks"}, after: merging(3, "bug", "Leaks."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Leaks. (#3)"},
		{name: "reworded with no credit, and changed", edits: []string{leak, "- No more leaks.\n"}, after: merging(3, "bug", "Drip."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - No more leaks.", warning: "source: - Drip."},
		{name: "reworded and reverted", edits: []string{"Leak", "Big leak"}, after: func(c *cycle) { c.remove(3) },
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Big leak. (#3)", warning: "no longer has this"},
		{name: "reworded with no credit, beside a deleted one", edits: []string{freeze, "", leak, "- Leak no more.\n"}, after: merging(3, "bug", "Leak less."),
			want: feature + "### Bug | - Crash. (#1) | - Leak no more.", warning: "source: - Leak less."},
		{name: "a person's own entry, beside two deleted ones", edits: []string{freeze, "", leak, "- Other work.\n"}, after: merging(3, "bug", "Leak less."),
			want: feature + "### Bug | - Crash. (#1) | - Other work."},
		{name: "of two entries for one pull request, one is deleted and one reworded", before: merging(3, "bug", "Leak here.\n```\n```release-note\nStall there."),
			edits: []string{"- Leak here. (#3, @dev-a)\n", "", "Stall there", "Stall over there"}, after: merging(3, "bug", "Leak here.\n```\n```release-note\nStall there too."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Stall over there. (#3)", warning: "source: - Stall there too."},
		{name: "reworded, and of another kind since", edits: []string{"Leak", "Big leak"}, after: merging(3, "feature", "Leak."),
			want: "## Kind | ### Feature | - Big leak. (#3) | - Resize. (#4) | ### Bug | - Crash. (#1) | - Freeze. (#2)", warning: `now puts it under "Feature"`},
		{name: "a deleted entry is joined to another", edits: []string{leak, ""}, after: withMaps(changelog.Edit{PR: 1, Merge: &[]int{3}}),
			want: feature + "### Bug | - Crash. (#1, #3) | - Freeze. (#2)"},
		{name: "a deleted entry is joined to a later one", edits: []string{crash, ""}, after: withMaps(changelog.Edit{PR: 3, Merge: &[]int{1}}),
			want: feature + "### Bug | - Freeze. (#2) | - Leak. (#1, #3)"},
		{name: "a second note", edits: []string{"Leak", "Big leak"}, after: merging(3, "bug", "Leak.\n```\n```release-note\nStall."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Big leak. (#3) | - Stall. (#3)"},
		{name: "a deleted entry of two pull requests splits", before: merging(5, "bug", "Leak."), edits: []string{"- Leak. (#3, #5, @dev-a)\n", ""},
			after: merging(5, "bug", "Stall."), want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2)"},
		{name: "a reworded entry of two pull requests splits", before: merging(5, "bug", "Leak."), edits: []string{"Leak", "Big leak"},
			after: merging(5, "bug", "Stall."), want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Big leak. (#3, #5)", warning: "source: - Stall."},
		{name: "an untouched entry of two pull requests splits", before: merging(5, "bug", "Leak."),
			after: merging(5, "bug", "Stall."), want: asItWas + " | - Stall. (#5)"},
		{name: "a deleted note changes, and gains one beside it", edits: []string{leak, ""}, after: merging(3, "bug", "Leaks.\n```\n```release-note\nStall."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Stall. (#3)", warning: "- Leaks. (#3"},
		{name: "a break is an edit", before: merging(3, "bug", "Leak. Bad."), edits: []string{" Bad", "<br>Bad"}, after: merging(3, "bug", "Leaks. Bad."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak.<br>Bad. (#3)", warning: "source: - Leaks."},
		{name: "so is a new paragraph", before: merging(3, "bug", "Leak. Bad."), edits: []string{" Bad", "\n\n  Bad"}, after: merging(3, "bug", "Leaks. Bad."),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2) | - Leak. |   Bad. (#3)", warning: "source: - Leaks."},
		{name: "another known issue replaces a deleted one", before: knownIssues("- Slow.\n- Noisy."), edits: []string{"- Noisy.\n", ""},
			after: knownIssues("- Slow.\n- Lossy."), want: "## Known Issues | - Slow. | - Lossy. | " + asItWas},
		{name: "a deleted known issue changes its figures", before: knownIssues("- Slow.\n- Takes 2 days."), edits: []string{"- Takes 2 days.\n", ""},
			after: knownIssues("- Slow.\n- Takes 3 days."), want: "## Known Issues | - Slow. | " + asItWas},

		{name: "a map is lacking", before: withMaps(changelog.Edit{PR: 3, Text: new("A drip."), Kinds: &[]string{"feature"}}), after: withMaps(),
			want: "## Kind | ### Feature | - A drip. (#3) | - Resize. (#4) | ### Bug | - Crash. (#1) | - Freeze. (#2)", warning: "lacks the map"},
		{name: "a map has changed", before: withMaps(changelog.Edit{PR: 3, Text: new("Leek.")}), after: withMaps(changelog.Edit{PR: 3}), want: asItWas},
		{name: "a mapped note is reverted", before: withMaps(changelog.Edit{PR: 3, Text: new("Leek.")}), after: func(c *cycle) { c.remove(3) },
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2)"},
		{name: "a map that joined entries is lacking", before: withMaps(changelog.Edit{PR: 1, Merge: &[]int{2, 3}}), after: withMaps(),
			want: feature + "### Bug | - Crash. (#1, #2, #3)", warning: "lacks the map"},
		{name: "a map that dropped a note is lacking", before: withMaps(dropLeak), after: withMaps(),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2)", warning: "lacks the map that dropped #3"},
		{name: "a dropped urgent note", before: func(c *cycle) { c.set(3, "", "Action required: Drain."); withMaps(dropLeak)(c) }, after: withMaps(),
			want: feature + "### Bug | - Crash. (#1) | - Freeze. (#2)", warning: "lacks the map that dropped #3"},
		{name: "a map publishes a dropped note again", before: withMaps(dropLeak), after: withMaps(changelog.Edit{PR: 3, DoNotPublish: new(false)}), want: asItWas},
		{name: "the highlights are lacking", before: func(c *cycle) { c.parts.Highlights = "Big.\n\n### Small\n\n- One" }, after: func(c *cycle) { c.parts.Highlights = "" },
			want: "## Highlights | Big. | ### Small | - One | " + asItWas, warning: "lacks the highlights"},
		{name: "the highlights are shorter", before: func(c *cycle) { c.parts.Highlights = "Big.\n\n- One" }, after: func(c *cycle) { c.parts.Highlights = "Bigger." },
			want: "## Highlights | Bigger. | " + asItWas},
		{name: "the artifacts are lacking", after: func(c *cycle) { c.parts.Downloads = nil },
			before: func(c *cycle) {
				c.parts.Downloads = []changelog.DownloadGroup{{Title: "Source", Files: []changelog.Download{{Name: "a.tgz", SHA512: "abc"}}}}
			},
			want: "## Downloads for v1.1.0 | ### Source | filename | sha512 hash | -------- | ----------- | a.tgz | abc | " + asItWas, warning: "lacks the artifacts"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			c := drafted(t, "", tt.before)
			c.edit(tt.edits...)
			tt.after(c)
			c.write()
			if diff := cmp.Diff(tt.want, c.outline()); diff != "" {
				t.Errorf("%s\n%s", diff, c.text)
			}
			if !strings.Contains(c.warnings, tt.warning) || tt.warning == "" && c.warnings != "[]" {
				t.Errorf("the warnings are %s", c.warnings)
			}
		})
	}
}

func TestARunThatLacksAnInputChangesNothing(t *testing.T) {
	c := drafted(t, "", func(c *cycle) {
		c.parts.Highlights, c.parts.KnownIssues = "Big.", "- Slow."
		withMaps(changelog.Edit{PR: 1, Text: new("Zap.")}, changelog.Edit{PR: 2, DoNotPublish: new(true)},
			changelog.Edit{PR: 3, CVE: &changelog.CVE{ID: "CVE-1", Description: "Bad."}})(c)
	})
	written, inputs := c.text, c.parts
	c.parts.Highlights, c.parts.KnownIssues, c.parts.Input.Edits = "", "", nil
	c.write()
	if diff := cmp.Diff(noise.ReplaceAllString(written, ""), noise.ReplaceAllString(c.text, "")); diff != "" {
		t.Error(diff)
	}
	c.parts = inputs
	if c.write(); c.text != written {
		t.Errorf("with its inputs again, it wrote\n%s", c.text)
	}
}

func TestAnEntryThatAMapNowGivesIsNotAddedAgain(t *testing.T) {
	c := drafted(t, "", nil)
	c.edit("Leak", "Big leak")
	c.set(3, "kind/bug", "Action required: Drain.")
	c.write()
	want := c.outline()
	withMaps(changelog.Edit{PR: 3, Entries: &[]changelog.Edit{{Text: new("Drain."), ActionRequired: new(true)}, {Text: new("Big leak."), ActionRequired: new(false)}}})(c)
	if c.write(); c.outline() != want {
		t.Errorf("got\n%s", c.text)
	}
}

func TestAFormatterMakesNoEdit(t *testing.T) {
	for name, edits := range map[string][]string{
		"bullets":      {"\n- ", "\n* "},
		"emphasis":     {"*all*", "_all_"},
		"escapes":      {"a_b * c", `a\_b \* c`},
		"spaces":       {"  Really", " Really", ")\n", ") \n"},
		"wrapping":     {" Really", "\n  Really"},
		"a loose list": {")\n- ", ")\n\n- "},
		"an address":   {"https://example.com/a", "<https://example.com/a>"},
		"a heading":    {"## Changes by Kind\n", "Changes by Kind\n---------------\n"},
		"line endings": {"\n", "\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			c := drafted(t, "", merging(1, "bug", "Fixed *all* of a_b * c at https://example.com/a today.  Really."))
			c.edit(edits...)
			for _, mode := range []merge.Mode{merge.Keep, merge.Replace} {
				if got, err := c.try(mode); got != c.text || err != nil {
					t.Errorf("got %v\n%s", err, got)
				}
			}
			c.set(1, "kind/bug", "Fixed most.")
			if c.write(); !strings.Contains(c.text, "Fixed most.") || strings.Contains(c.text, "Really") || c.warnings != "[]" {
				t.Errorf("%s\n%s", c.warnings, c.text)
			}
		})
	}
}

func TestANewEntryLooksLikeItsNeighbours(t *testing.T) {
	c := drafted(t, "", nil)
	c.edit(")\n- ", ")\n\n- ", "\n- ", "\n* ")
	c.set(5, "kind/bug", "Stall.")
	c.set(6, "kind/documentation", "Guide.")
	c.write()
	for _, want := range []string{"* Leak. (#3, @dev-a)\n\n* Stall. (#5, @dev-a)\n\n<!--", "\n\n### Documentation\n\n* Guide."} {
		if !strings.Contains(c.text, want) {
			t.Errorf("no %q in\n%s", want, c.text)
		}
	}
}

func TestAnyShapeOfTemplateMerges(t *testing.T) {
	each := func(heading, entry, end string) string {
		return "# {{.Version}}\n{{range .Sections}}\n" + heading + "{{range .Entries}}" + entry + "{{end}}" + end + "{{end}}"
	}
	for name, template := range map[string]string{
		"a table":              each("## {{.Title}}\n\n| Change | In |\n|---|---|\n", "| {{.Summary}} | {{.Ref}} |\n", ""),
		"lists in lists":       each("- {{.Title}}\n", "  - {{.Summary}} {{.Ref}}\n", ""),
		"folded sections":      each("<details><summary>{{.Title}}</summary>\n\n", "- {{.Summary}} {{.Ref}}\n", "\n</details>\n"),
		"paragraphs":           each("## {{.Title}}\n", "\n{{.Summary}} {{.Ref}}\n", ""),
		"a heading for each":   each("## {{.Title}}\n", "\n### {{.Summary}} {{.Ref}}\n", ""),
		"a heading and a line": each("## {{.Title}}\n", "\n### {{.Summary}}\n\nBy {{.Author}}.\n", ""),
		"a numbered list":      each("## {{.Title}}\n\n", "1. {{.Summary}} {{.Ref}}\n", ""),
		"the notes themselves": "{{range .Notes}}{{if eq .PR 99}}{{continue}}{{end}}- {{.Text}}\n{{end}}",
	} {
		t.Run(name, func(t *testing.T) {
			c := drafted(t, template, nil)
			c.edit("Leak.", "Big leak.")
			c.set(1, "kind/bug", "Halt.")
			c.remove(2)
			c.set(5, "kind/bug", "Stall.")
			c.set(6, "kind/deprecation", "Old.")
			c.write()
			got := c.outline()
			if want, _ := c.try(merge.Replace); got != (&cycle{text: strings.Replace(want, "Leak.", "Big leak.", 1)}).outline() || c.warnings != "[]" {
				t.Errorf("got\n%s\nbut for one edit, want\n%s", c.text, want)
			}
		})
	}
}

const oneTable = "# {{.Version}}\n\n| Change | In |\n|---|---|\n{{range .Urgent}}| Urgent: {{.Summary}} | {{.Ref}} |\n{{end}}" +
	"{{range .Sections}}{{range .Entries}}| {{.Summary}} | {{.Ref}} |\n{{end}}{{end}}"

func TestARowThatBecomesTheLastIsNotEdited(t *testing.T) {
	c := drafted(t, oneTable, nil)
	c.edit("| Leak. | #3 |\n", "")
	c.remove(2)
	if c.write(); strings.Contains(c.text, "Freeze") || c.warnings != "[]" {
		t.Errorf("%s\n%s", c.warnings, c.text)
	}
}

func TestARewordedNoteBecomesUrgentInATemplateWithNoHeadings(t *testing.T) {
	c := drafted(t, oneTable, nil)
	c.edit("Leak", "Big leak")
	c.set(3, "kind/bug", "Action required: Drain.")
	if c.write(); !strings.Contains(c.text, "|\n| Urgent: Drain. | #3 |\n| Resize") || !strings.Contains(c.text, "Big leak") {
		t.Errorf("got\n%s", c.text)
	}
}

func TestFillerBringsNoDeletedHeadingBack(t *testing.T) {
	c := drafted(t, "# {{.Version}}\n\nOut now.\n\n## Urgent\n\n{{range .Urgent}}- {{.Summary}}\n{{else}}None.\n{{end}}", merging(5, "bug", "Action required: Drain."))
	c.edit("\n## Urgent\n\n- Drain.\n", "")
	c.remove(5)
	if c.write(); c.outline() != "Out now." {
		t.Errorf("got\n%s", c.text)
	}
}

func TestAFooterBelowTheStampIsNoPartOfTheSection(t *testing.T) {
	c := drafted(t, "", nil)
	const footer = "\n[Unreleased]: https://example.com\n\n---\n\nOlder releases are in the wiki.\n"
	c.text += footer
	c.set(5, "kind/bug", "Stall.")
	for _, mode := range []merge.Mode{merge.Keep, merge.Replace} {
		if got, err := c.try(mode); err != nil || !strings.HasSuffix(got, " -->\n"+footer) {
			t.Errorf("got %v\n%s", err, got)
		}
	}
}

// These sections are as the release with version 1 of the stamp wrote them.
func TestAStampOfVersion1InOtherTemplates(t *testing.T) {
	for name, tt := range map[string]struct{ template, text, third, want string }{
		"lists in lists": {
			template: "# {{.Version}}\n\n{{range .Sections}}- {{.Title}}\n{{range .Entries}}  - {{.Summary}} {{.Ref}}\n{{end}}{{end}}",
			text:     "- Bug or Regression\n  - Crash. #1\n  - Freeze. #2\n  - Leak. #3\n\n<!-- gatelog:1 K8Gcq84uOS8 -->\n",
			third:    "Leak.", want: "- Bug |   - Crash. #1 |   - Leak. #3",
		},
		"no numbers": {
			template: "# {{.Version}}\n\n{{range .Notes}}- {{.Text}}\n{{end}}",
			text:     "- Crash.\n- Freeze.\n- Leak.\n\n<!-- gatelog:1 K8Gcq+x2j06qSPj+DfgGDw -->\n",
			third:    "Leaks.", want: "- Crash. | - Leaks.",
		},
	} {
		c := &cycle{t: t, template: tt.template, text: "# v1.1.0\n\n" + regexp.MustCompile(`.*Freeze.*\n`).ReplaceAllString(tt.text, "")}
		for i, note := range []string{"Crash.", "Freeze.", tt.third} {
			c.set(i+1, "kind/bug", note)
		}
		if c.write(); c.outline() != tt.want {
			t.Errorf("%s: got\n%s", name, c.text)
		}
	}
}

func TestADateStaysOnceItIsWritten(t *testing.T) {
	const dated = "# {{.Version}} ({{.Date.Year}})\n\nOut on {{.Date.Format \"Jan 2\"}}.\n\n{{range .Notes}}- {{.Text}}\n{{end}}"
	c := drafted(t, dated, func(c *cycle) { c.parts.Date = time.Date(2026, 12, 30, 0, 0, 0, 0, time.UTC) })
	c.parts.Date = c.parts.Date.AddDate(0, 0, 3)
	c.set(5, "", "Stall.")
	if c.write(); !strings.HasPrefix(c.text, "# v1.1.0 (2026)\n\nOut on Dec 30.") || !strings.Contains(c.text, "Stall") {
		t.Errorf("got\n%s", c.text)
	}
}

func TestStatesOfASection(t *testing.T) {
	written := drafted(t, "", nil).text
	stamp := regexp.MustCompile(`\n<!-- gatelog.*\n`).FindString(written)
	unstamped := strings.TrimSuffix(written, stamp)
	edited := strings.Replace(written, "Leak", "Big leak", 1)
	for name, tt := range map[string]struct {
		file, want string
		err        error
	}{
		"empty":                    {file: "# v1.1.0\n", want: written},
		"no stamp, and current":    {file: unstamped, want: unstamped},
		"no stamp, and different":  {file: strings.TrimSuffix(edited, stamp), err: merge.ErrNoStamp},
		"a damaged stamp":          {file: strings.Replace(edited, ":2 AAAA", ":2 AAAB", 1), err: merge.ErrNoStamp},
		"a later version":          {file: strings.Replace(edited, ":2 ", ":3 ", 1), err: merge.ErrNoStamp},
		"prose below the stamp":    {file: edited + "\nThanks!\n", want: edited + "\nThanks!\n"},
		"two stamps":               {file: edited + stamp, want: edited + stamp},
		"a conflict":               {file: strings.Replace(written, leak, "<<<<<<< a\n"+leak+"=======\n>>>>>>> b\n", 1), err: merge.ErrConflict},
		"a conflict around it":     {file: "<<<<<<< a\n" + written + "=======\n\n# v1.0.1\n>>>>>>> b\n", err: merge.ErrConflict},
		"a title with no version":  {file: strings.Replace(edited, "# v1.1.0", "# Widgets", 1), err: file.ErrUntitled},
		"a title that says later":  {file: strings.Replace(edited, "# v1.1.0", "## Unreleased", 1), err: file.ErrUntitled},
		"a conflict in an old one": {file: written + "\n# v1.0.0\n>>>>>>> b\n", want: written + "\n# v1.0.0\n>>>>>>> b\n"},
	} {
		c := drafted(t, "", nil)
		c.text = tt.file
		if got, err := c.try(merge.Keep); !errors.Is(err, tt.err) || got != tt.want {
			t.Errorf("%s: got %v\n%s", name, err, got)
		}
	}
}

// The stamp is stored in people's files, so neither its form nor what its checksums cover may change.
func TestAStoredStampIsRead(t *testing.T) {
	c := &cycle{t: t, template: "# {{.Version}}\n\n{{range .Notes}}- {{.Text}}\n{{end}}"}
	c.text = "# v1.1.0\n\n- *Old* `code`, [a](https://example.com) & more.\n  - Below\n\n<!-- gatelog:2 AAAAAKMW5D8CAADWs/UmAQsPoLIAAgAAjk+4TQG2tSwOAITWCMY -->\n"
	c.set(1, "", "New.")
	c.set(2, "", "Deleted.")
	if c.write(); c.outline() != "- New." || c.warnings != "[]" {
		t.Errorf("%s\n%s", c.warnings, c.text)
	}
}

func TestADraftKeepsTheEditsOfAChangelogThatARunLacks(t *testing.T) {
	c := drafted(t, "", nil)
	publish := func(old string, withChangelog bool) merge.Result {
		t.Helper()
		fresh, _ := Renderer{}.Fresh(c.parts, c.parts.Release(), time.Time{})
		if c.write(); withChangelog {
			fresh = c.merged.AsSource()
		}
		merged, err := mergeWithin(9000, "", old, fresh, merge.Keep)
		if err != nil {
			t.Fatal(err)
		}
		return merged
	}
	draft := publish("", true)
	c.edit("Crash", "Big crash", freeze, "", "## Changelog since v1.0.0", "News.", "### Feature", "### Fresh", leak, "", resize, resize+leak)
	draft = publish(draft.Text, true)
	c.set(5, "kind/bug", "Stall.")
	draft = publish(draft.Text, false)
	if diff := cmp.Diff(merge.WithoutStamp(c.text), merge.WithoutStamp(draft.Text)); diff != "" || len(draft.Warnings) != 1 {
		t.Errorf("%s%v", diff, draft.Warnings)
	}
	c.edit("Big crash", "Crash", "News.\n\n", "", "- Stall", freeze+"- Stall")
	if diff := cmp.Diff(merge.WithoutStamp(c.text), merge.WithoutStamp(publish(draft.Text, true).Text)); diff != "" {
		t.Error(diff)
	}
}

func TestADraftIsCutBetweenEntries(t *testing.T) {
	c := drafted(t, "", func(c *cycle) {
		for number := 5; number <= 200; number++ {
			c.set(number, []string{"kind/cleanup", "kind/feature"}[number%2], "Change"+strings.Repeat("!", number%7)+string(rune(0x100+number)))
		}
		c.set(201, "", "Action required: Drain.")
		c.parts.Highlights = "Big."
		withMaps(changelog.Edit{PR: 3, CVE: &changelog.CVE{ID: "CVE-1", Description: "Bad."}})(c)
	})
	fresh, _ := Renderer{}.Fresh(c.parts, c.parts.Release(), time.Time{})
	merged, err := mergeWithin(3000, "https://example.com/full", "", fresh, merge.Keep)
	for _, want := range []string{"CVE-1", "Bad.", "Big.", "Drain.", "### Feature", ")\n\n---\n", "(https://example.com/full)"} {
		if err != nil || len(merged.Text) > 3000 || len(merged.Text) < 2900 || !strings.Contains(merged.Text, want) || strings.Contains(merged.Text, "Cleanup") {
			t.Fatalf("no %q in %d bytes: %v\n%s", want, len(merged.Text), err, merged.Text)
		}
	}
	if _, err := mergeWithin(100, "", "", fresh, merge.Keep); err == nil {
		t.Error("urgent notes were cut")
	}
}

// Whatever is typed into a section, a write keeps it.
func FuzzMerge(f *testing.F) {
	f.Add(uint16(60), "- Typed. (#1, @dev-a)\n")
	f.Add(uint16(90), "\n### Own\n\n```\n")
	f.Add(uint16(120), "\n| a |\n|---|\n| b |\n\n[a]: b\nText\n===\n- - -\n- - a\n")
	f.Fuzz(func(t *testing.T, at uint16, typed string) {
		c := drafted(t, "", nil)
		start := 10 + int(at)%(strings.Index(c.text, "<!--")-10)
		c.text = c.text[:start] + typed + c.text[start:]
		c.set(5, "kind/bug", "Stall.")
		got, err := c.try(merge.Keep)
		for word := range strings.FieldsSeq(typed) {
			if err == nil && !strings.Contains(got, word) {
				t.Fatalf("%q is lost from\n%s\nin\n%s", word, c.text, got)
			}
		}
	})
}
