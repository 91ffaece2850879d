package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/htmlpage"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

type htmlGate struct {
	changelog.GateChange
	Facets facets
	// References are its KEP and its pull requests.
	References []htmlpage.Link
	// Words say what changed, and Advice what that means for a setting.
	Words, Advice string
	Quotes        []htmlQuote
	Bar           htmlpage.Bar
}

// htmlQuote is the first paragraph of a note.
type htmlQuote struct {
	Markdown, Anchor string
	Ref              changelog.Ref
}

// gateGroups comes after the notes, which it quotes.
func (b *htmlBuilder) gateGroups(t timeline) []htmlSection {
	var groups []htmlSection
	for _, section := range b.page.GateSections {
		group := htmlSection{ID: b.anchors.TakeFor("gates " + section.Title), Title: section.Title}
		for _, entry := range section.Entries {
			group.Gates = append(group.Gates, htmlGate{
				GateChange: entry.GateChange,
				Facets:     b.gateFacets(entry.GateChange),
				References: b.gateReferences(entry.GateChange),
				Words:      words(entry.GateChange),
				Advice:     advice(entry.Change),
				Quotes:     b.quotes(entry.GateChange),
				Bar:        t.bar(entry.GateChange),
			})
		}
		groups = append(groups, group)
	}
	return groups
}

func (o Options) gateReferences(change changelog.GateChange) []htmlpage.Link {
	var links []htmlpage.Link
	if link := kep.Best(change.Links); link != "" {
		links = append(links, htmlpage.NewLink(kep.Absolute(link, o.RepositoryURL)))
	}
	for _, pr := range change.PRs {
		links = append(links, htmlpage.Link{Label: changelog.Ref{PR: pr}.String(), URL: o.pullURL(pr, "")})
	}
	return htmlpage.DistinctLinks(links)
}

// quotes returns the notes of a change's pull requests. If some of them name the gate, the others are about something else.
func (b *htmlBuilder) quotes(change changelog.GateChange) []htmlQuote {
	var all, naming []htmlQuote
	for _, note := range b.notes {
		i := slices.IndexFunc(note.Notes, func(n changelog.Note) bool { return slices.Contains(change.PRs, n.PR) })
		if i < 0 {
			continue
		}
		paragraph, _, _ := strings.Cut(note.Markdown, "\n\n")
		quote := htmlQuote{Markdown: paragraph, Anchor: note.Anchor, Ref: note.Notes[i].Ref()}
		all = append(all, quote)
		if strings.Contains(note.Text, change.Gate) {
			naming = append(naming, quote)
		}
	}
	if naming != nil {
		return naming
	}
	return all
}

// words tell of a change. A removed gate's last state says more than the one that the range starts with.
func words(change changelog.GateChange) string {
	switch {
	case change.To != nil:
		return change.String()
	case len(change.Life) > 0:
		return "Removed " + htmlpage.Removal(change.Life[len(change.Life)-1])
	}
	return "Removed " + htmlpage.Removal(*change.From)
}

func needsAction(change featuregates.Change) bool {
	kind := change.Kind()
	return kind == featuregates.ChangeRemoved || kind == featuregates.ChangeLocked || switchesDefault(change)
}

// advice says what an operator should do about a setting of the gate.
func advice(change featuregates.Change) string {
	if change.To == nil {
		return "Delete any setting of it before you upgrade: a gate that is not known can stop a component from starting."
	}
	now, other := english.OnOff(change.To.Default), english.OnOff(!change.To.Default)
	switch {
	case change.To.Locked:
		return "The feature is now always " + now + ". Delete any setting of it: one that turns it " + other + " stops a component from starting."
	case change.Backdated != nil:
		return "The feature goes from " + other + " to " + now + ". To keep it " + other + ", set this new gate as you upgrade, and no sooner."
	case switchesDefault(change):
		return "Unless you set the gate, the feature goes from " + other + " to " + now + ". To keep it " + other + ", set that before you upgrade."
	case change.To.Stage == featuregates.Deprecated:
		return "A setting of it still works. Plan to do without one, since the gate will be removed."
	case change.From == nil:
		return "The feature is " + now + " unless you set the gate to turn it " + other + "."
	}
	return "Nothing to do: its default is the same, and a setting of it still works."
}

// timeline is the axis of a release's gate changes.
type timeline struct {
	release changelog.Release
	// version is the release's as the gates count, or zero if that is not known.
	version featuregates.Version
	axis    htmlpage.Axis
}

func newTimeline(release changelog.Release) timeline {
	named, _ := tagname.ParseLine(release.Version) // a name with no version gives none
	t := timeline{release: release, version: cmp.Or(release.GateVersion, named.Literally())}
	var gates []featuregates.Gate
	for _, change := range release.Gates {
		if gate, fits := t.life(change); fits {
			gates = append(gates, gate)
		}
	}
	if gates == nil {
		return t
	}
	// The release before is on it too, so that a new gate is seen to start.
	t.axis = htmlpage.NewAxis(gates, t.version, t.version.AddMinor(-1))
	t.axis = t.axis[max(0, len(t.axis)-htmlpage.MostLabels):]
	return t
}

func (t timeline) releaseColumn() int { return slices.Index(t.axis, t.version) + 1 }

// life returns the changed gate, and whether its entries tell of the change. They do not if it has
// no versions, or if the change is within one minor version, as when a patch edits an entry in place.
func (t timeline) life(change changelog.GateChange) (featuregates.Gate, bool) {
	gate := featuregates.Gate{Specs: change.Life, Absent: change.Absent}
	switch {
	case !gate.Versioned():
		return gate, false
	case change.To == nil:
		gate.Removed = t.version // the entries do not record that
		return gate, change.From.Version.Before(t.version)
	case change.From == nil:
		return gate, true
	}
	return gate, change.From.Version.Before(change.To.Version) && slices.ContainsFunc(change.Life, change.From.SameState)
}

func (t timeline) bar(change changelog.GateChange) htmlpage.Bar {
	if gate, fits := t.life(change); fits {
		return t.axis.Bar(gate)
	}
	return htmlpage.BeforeAndAfter(change.Change, t.release.Previous, t.release.Version)
}
