package learn

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/stencil"
)

// list is a part of a release that gatelog fills from something other than notes.
type list struct {
	name  string
	write func()
}

// listAt returns the list that starts at a block.
func (p *page) listAt(s *sample, b *block) (list, bool) {
	below := slices.DeleteFunc(childrenOf(s, b), func(child *block) bool { return child.bullet == "" })
	switch {
	case b.level == 0 && b.bullet != "" && s.isAuthorName(b) && b.under(contributors) == nil:
		return list{contributors, func() { p.writeNames(b) }}, true
	case b.level == 0:
	case b.meaning == highlights:
		return list{highlights, func() { p.writeProse(b, ".Highlights") }}, true
	case b.meaning == knownIssues:
		return list{knownIssues, func() { p.writeProse(b, ".KnownIssues") }}, true
	case b.meaning == contributors && len(below) > 0:
		return list{contributors, func() { p.writeContributors(s, b, below) }}, true
	case b.meaning == "dependency" && len(moduleLists(s, b)) > 0:
		return list{"modules", func() { p.writeModules(s, b) }}, true
	}
	return list{}, false
}

func childrenOf(s *sample, heading *block) []*block {
	if heading.level == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.blocks), func(b *block) bool { return b.parent != heading })
}

// isInList reports whether a block is a part of the urgent notes, or of a list. A line that only follows one is not.
func (p *page) isInList(s *sample, b *block) bool {
	startsList := func(h *block) bool {
		isCandidate := slices.Contains([]string{highlights, knownIssues, contributors}, h.meaning)
		return h.meaning == changelog.Urgent || isCandidate || h.meaning == "dependency" && len(moduleLists(s, h)) > 0
	}
	isLink := b.bullet == "" && strings.Contains(b.text, "/compare/")
	return !isLink && (b.bullet != "" && s.isAuthorName(b) || slices.ContainsFunc(append(b.headings(), b), startsList))
}

// writeListsThatModelLacks adds those of older releases, such as new contributors, which not every release has.
func (p *page) writeListsThatModelLacks() {
	isKnown := map[string]bool{}
	for i, s := range p.current {
		for _, b := range s.blocks {
			own, found := p.listAt(s, b)
			if !found || isKnown[own.name] {
				continue
			}
			isKnown[own.name] = true
			if i > 0 && b.level > 0 && own.name != highlights {
				own.write()
			}
		}
	}
}

func (p *page) writeProse(heading *block, field string) {
	p.action("with " + field)
	p.line(max(1, heading.gap), stencil.Of(heading.text))
	p.line(1, stencil.Hole("."))
	p.action("end")
}

func (s *sample) isAuthorName(b *block) bool {
	_, found := slices.BinarySearch(s.authorNames, b.text[len(b.bullet):])
	return found
}

func (p *page) writeNames(first *block) {
	p.list(".AuthorNames", spacing{above: first.gap}, stencil.Of(first.bullet)+stencil.Hole("plain ."))
}

// writeContributors takes the form of the first item. People are known by their names or by their logins.
func (p *page) writeContributors(s *sample, heading *block, items []*block) {
	first, people := items[0], ".Contributors"
	item := cutLogin(stencil.Of(first.text), credited(first.text))
	if slices.Contains(wordsOf(heading.title), "new") {
		people = ".NewContributors"
	}
	if match := citedNumber.FindStringSubmatch(first.text); match != nil {
		item = item.Cut(match[1], stencil.Hole("with .PRs")+stencil.Hole("index . 0")+stencil.Hole("end"))
	}
	switch {
	case slices.ContainsFunc(items, s.isAuthorName):
		people, item = ".AuthorNames", stencil.Of(first.bullet)+stencil.Hole("plain .")
	case item.Has(loginHole):
		item = item.Replace(loginHole, stencil.Hole("plain .Login"))
		p.form.Contributors = true
	default:
		return
	}
	p.action("with " + people)
	p.line(heading.gap, stencil.Of(heading.text))
	p.list(".", spacing{above: first.gap}, item)
	p.action("end")
	p.hasOwnLines = p.hasOwnLines || people != ".Contributors"
}

// moduleLists returns the headings "Added", "Changed" and "Removed" below one.
func moduleLists(s *sample, heading *block) []*block {
	return slices.DeleteFunc(childrenOf(s, heading), func(b *block) bool { return !slices.Contains([]string{"Added", "Changed", "Removed"}, b.title) })
}

func (p *page) writeModules(s *sample, heading *block) {
	const module = `{{plain .Module}}: {{if and .From .To}}{{link (printf "%s → %s" (plain .From) (plain .To)) .URL}}{{else}}{{link (plain (or .From .To)) .URL}}{{end}}`
	like := moduleLists(s, heading)[0]
	gap := 0
	if below := childrenOf(s, like); len(below) > 0 {
		gap = below[0].gap
	}
	p.action("with .Dependencies}}{{if or .Added .Changed .Removed")
	p.line(heading.gap, stencil.Of(heading.text))
	for _, name := range []stencil.Stencil{"Added", "Changed", "Removed"} {
		p.line(like.gap, p.heading(like, name))
		p.blank(gap)
		p.action(`template "modules" .` + string(name))
	}
	p.action("end}}{{end")
	p.definitions += "\n\n{{- define \"modules\"}}\n{{- range .}}\n" + p.entry.bullet + module + "\n{{- else}}\n_Nothing has changed._\n{{- end}}\n{{- end}}"
	p.form.DependencyLinks = slices.ContainsFunc(s.blocks, func(b *block) bool { return moduleLine.MatchString(b.text) && strings.Contains(b.text, "](") })
}
