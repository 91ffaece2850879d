package learn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/stencil"
)

// page writes the template. It follows the newest release block by block, and keeps what the others have too.
type page struct {
	writer
	series series
	// samples are all that were read, and current those in today's form. The first of these is the model.
	samples, current []*sample
	form             *Form
	entry            entryForm
	// section is the first heading above an entry of the model. It is nil if that has none.
	section *block
	// first is the block of the model that all entries replace.
	first *block
	// outer are the headings above all sections, such as "Changes by Kind".
	outer []*block
	gaps  spacing
	// definitions are templates that end the text.
	definitions string
	// hasOwnLines is set once the template has a line that the built-in one lacks.
	hasOwnLines bool
}

func newPage(s series, samples, current []*sample, form *Form) *page {
	p := &page{series: s, samples: samples, current: current, form: form, entry: form.entry}
	model := current[0].examples
	at := max(0, slices.IndexFunc(model, func(e *example) bool { return e.under(changelog.Urgent) == nil }))
	p.section = model[at].section()
	if model[at].mark != nil {
		p.section = nil
	}
	p.first = cmp.Or(p.section, model[at].block)
	for _, h := range p.first.headings() {
		isAboveAll := !slices.ContainsFunc(model[at:], func(e *example) bool { return !slices.Contains(e.headings(), h) })
		hasIt := func(other *sample) bool {
			return slices.ContainsFunc(other.examples, func(e *example) bool {
				return slices.ContainsFunc(e.headings(), func(own *block) bool { return other.cutOut(own.text) == current[0].cutOut(h.text) })
			})
		}
		if isAboveAll && 2*count(current, hasIt) > len(current) {
			p.outer = append(p.outer, h)
		}
	}
	previous := map[*block]*block{}
	for _, s := range current {
		for i, b := range s.blocks {
			previous[b] = &block{}
			if i > 0 {
				previous[b] = s.blocks[i-1]
			}
		}
	}
	examples := examplesOf(current)
	p.gaps.above = vote(examples, func(e *example) (int, bool) { return e.gap, previous[e.block].bullet == "" }).winner
	// An entry of several lines may end with a blank one of its own.
	p.gaps.between = vote(examples, func(e *example) (int, bool) {
		return e.gap, previous[e.block].bullet != "" && !strings.Contains(previous[e.block].text, "\n")
	}).winner
	return p
}

// write returns "" if the built-in template gives the same.
func (p *page) write(hasGates bool) string {
	model := p.current[0]
	p.writeTitle()
	kept := p.keptBlocks()
	isWritten := map[string]bool{}
	start := p.start()
	for _, b := range model.blocks {
		if b == start {
			p.writeUrgent()
		}
		list, isList := p.listAt(model, b)
		switch {
		case b == p.first:
			p.writeEntries()
			p.writeGates(hasGates, start)
			p.writeListsThatModelLacks()
		case isList && !isWritten[list.name]:
			isWritten[list.name] = true
			list.write()
		case kept[b] != "":
			p.line(b.gap, kept[b])
			p.hasOwnLines = p.hasOwnLines || !builtInLine.MatchString(b.text)
		}
	}
	if p.entry.isBuiltIn && !p.hasOwnLines && start.title == "Changes by Kind" {
		return ""
	}
	p.blank(1)
	p.text += "\n{{- define \"entries\"}}"
	elements, gaps := ".", p.gaps
	if p.entry.isMarked {
		elements, gaps.above = ".Entries", gaps.between // it is given a section
	}
	p.list(elements+learnOrder(examplesOf(p.current)), gaps, p.entry.line)
	p.action("end")
	return "{{- /* gatelog init learned this from the changelog. gatelog's manual has the fields, in docs/templates.md. */ -}}\n" + p.text + p.definitions + "\n"
}

// start returns the block that the notes start with, and that other parts of a release stand beside.
func (p *page) start() *block {
	for _, h := range p.outer {
		if !p.current[0].cutOut(h.text).HasHoles() {
			return h
		}
	}
	return p.first
}

var builtInLine = regexp.MustCompile(`^#+ (?:Changelog since |Changes by Kind$|Downloads for )`)

var anyVersion = regexp.MustCompile(`\d\.\d`)

// cutOut returns a text of a release with holes for what is that release's own.
func (s *sample) cutOut(text string) stencil.Stencil {
	cut := stencil.Release{Name: s.tag, Previous: s.parts.Previous}.CutOut(text)
	prefix, _, _ := strings.Cut(string(stencil.Release{Name: s.tag}.CutOut(s.tag)), stencil.Open)
	return cut.Replace(stencil.Of(prefix)+stencil.Number, stencil.Hole(".Version")).Replace(stencil.Of(prefix)+stencil.PreviousNumber, stencil.Hole(".Previous"))
}

// writeTitle also writes what stands above the title: an anchor, or the top of a file that each release or minor version has anew.
func (p *page) writeTitle() {
	model := p.current[0]
	above := model.cutOut(model.Anchor)
	if strings.Contains(p.series.name, "{") && !anyVersion.MatchString(model.cutOut(model.head).Text()) {
		above = model.cutOut(model.head)
	}
	// A title with two numbers, such as "v1.2", must give three for a patch.
	title := model.cutOut(strings.TrimSpace(model.Title))
	if !title.Has(stencil.Number) && !title.Has(stencil.Hole(".Version")) {
		title = title.Replace("v"+stencil.Minor, stencil.Hole(".Version")).Replace(stencil.Minor, stencil.Number)
	}
	if model.Title != "" && !model.IsTitleReusable {
		title = model.cutOut(strings.Repeat("#", model.Level) + " " + model.Name)
		if !title.HasHoles() {
			title = stencil.Of(strings.Repeat("#", model.Level)+" ") + stencil.Hole(".Version")
		}
	}
	if !above.HasHoles() && !strings.HasPrefix(strings.TrimSpace(string(above)), "#") && !strings.HasPrefix(string(above), "---") {
		above = ""
	}
	p.text = (above + title).Template()
}

// keptBlocks returns the blocks of the model that are a part of every release, with holes.
func (p *page) keptBlocks() map[*block]stencil.Stencil {
	model := p.current[0]
	uses := map[stencil.Stencil]int{}
	for _, s := range p.samples {
		seen := map[stencil.Stencil]bool{}
		for _, b := range s.blocks {
			if cut := s.cutOut(b.text); s != model && !seen[cut] && (b.bullet == "" || !b.citesChange()) {
				seen[cut] = true
				uses[cut]++
			}
		}
	}
	isEntry := map[*block]bool{}
	for _, b := range model.entries() {
		isEntry[b], isEntry[b.section()] = true, true
	}
	kept := map[*block]stencil.Stencil{}
	keepHeadings := func(b *block) {
		for _, h := range b.headings() {
			kept[h] = model.cutOut(h.text)
		}
	}
	for _, h := range p.outer {
		kept[h] = model.cutOut(h.text)
	}
	for _, b := range model.blocks {
		if isEntry[b] || p.isInList(model, b) || slices.ContainsFunc(b.headings(), func(h *block) bool { return isEntry[h] && b.bullet != "" }) {
			continue
		}
		cut := model.cutOut(b.text)
		isUsual := uses[cut] > 0 && 2*uses[cut] >= len(p.samples)-1
		// A line about the release that no other has is kept only if it can hardly be more than a link or a date.
		isAboutRelease := cut.HasHoles() && (uses[cut] > 0 || len(p.current) == 1 && len(splitAtSpaces(cut)) <= 6)
		// A heading needs something below it, and another version would go stale.
		if !isAboutRelease && (!isUsual || b.level > 0) || anyVersion.MatchString(cut.Text()) {
			continue
		}
		kept[b] = cut
		if !slices.ContainsFunc(b.headings(), func(h *block) bool { return isEntry[h] }) && !isFooter(model, b) {
			keepHeadings(b)
		}
	}
	return kept
}

// isFooter reports whether a block ends a release, below a list whose heading is not its own.
func isFooter(s *sample, b *block) bool {
	at := slices.Index(s.blocks, b)
	return b.level == 0 && b.bullet == "" && at > 0 && s.blocks[at-1].bullet != ""
}

// heading returns a heading that stands as high as another, or right below the title if that is nil.
func (p *page) heading(like *block, title stencil.Stencil) stencil.Stencil {
	if like == nil || like.level == 0 {
		return stencil.Of(strings.Repeat("#", min(6, max(1, p.current[0].Level)+1))+" ") + title
	}
	return like.frame.Replace(titleHole, title)
}

func (p *page) writeUrgent() {
	if !p.form.hasUrgent {
		return
	}
	own := firstHeading(p.current, changelog.Urgent)
	like := cmp.Or(own, p.start())
	p.action("with .Urgent")
	p.line(max(1, like.gap), p.heading(like, stencil.Hole("$.Headings.Urgent")))
	for _, s := range p.current {
		// A warning below the heading says the same in each release.
		if below := childrenOf(s, like); own != nil && len(below) == 1 && below[0].level > 0 && below[0].isUsual && s.hasEntryUnder(below[0]) {
			p.line(below[0].gap, stencil.Of(below[0].text))
		}
	}
	p.action(`template "entries" .`)
	p.action("end")
}

func (s *sample) hasEntryUnder(heading *block) bool {
	return slices.ContainsFunc(childrenOf(s, heading), func(b *block) bool { return b.bullet != "" })
}

func (p *page) writeEntries() {
	sections, entries := ".Sections", ".Ordinary"
	if p.form.sortsUrgent {
		sections, entries = ".AllSections", ".Entries"
	}
	if p.entry.isMarked {
		p.blank(p.gaps.above - p.gaps.between)
		p.action("range .AllSections")
		p.action(`template "entries" .`)
		p.action("end")
		return
	}
	if p.form.isOneList {
		if p.section != nil {
			p.line(p.section.gap, p.current[0].cutOut(p.section.text))
		}
		p.action(`template "entries" ` + entries)
		return
	}
	// The first heading may have more room above it than the others.
	isFirst := func(e *example) bool { return e.section() == e.sample.examples[0].section() }
	gap := vote(examplesOf(p.current), func(e *example) (int, bool) { return cmp.Or(e.section(), e.block).gap, !isFirst(e) })
	if gap.count == 0 {
		gap.winner = max(1, p.first.gap)
	}
	p.blank(p.first.gap - gap.winner)
	p.action("range " + sections)
	p.line(gap.winner, p.heading(p.section, titleHole))
	p.action(`template "entries" .Entries`)
	p.action("end")
}

func (p *page) writeGates(hasGates bool, like *block) {
	if !hasGates {
		return
	}
	p.action("with .GateSections")
	p.line(max(1, like.gap), p.heading(like, "Feature Gates"))
	p.blank(p.gaps.above - p.gaps.between)
	p.action("range .")
	p.list(".Entries", spacing{above: p.gaps.between, between: p.gaps.between}, stencil.Of(p.entry.bullet)+stencil.Hole(".Markdown"))
	p.action("end")
	p.action("end")
}
