package render

import (
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// GateSection is the gate changes of one kind.
type GateSection struct {
	Title   string
	Entries []GateEntry
}

// GateEntry is a gate change, ready to print.
type GateEntry struct {
	changelog.GateChange
	Markdown string
}

// gateSections groups changes by kind. The kinds that an operator must act on come first.
func (o Options) gateSections(changes []changelog.GateChange) []GateSection {
	groups := []struct {
		kind  featuregates.ChangeKind
		title string
	}{
		{featuregates.ChangeRemoved, "Removed"},
		{featuregates.ChangeLocked, "Locked"},
		{featuregates.ChangeDefault, "Default Changed"},
		{featuregates.ChangeDeprecated, "Deprecated"},
		{featuregates.ChangePromoted, "Promoted"},
		{featuregates.ChangeAdded, "Added"},
		{featuregates.ChangeOther, "Otherwise Changed"},
	}
	var sections []GateSection
	for _, group := range groups {
		section := GateSection{Title: group.title}
		for _, change := range changes {
			if change.Kind() == group.kind {
				section.Entries = append(section.Entries, GateEntry{GateChange: change, Markdown: o.gateEntry(change)})
			}
		}
		if section.Entries != nil {
			sections = append(sections, section)
		}
	}
	return sections
}

func switchesDefault(change featuregates.Change) bool {
	return change.Backdated != nil || change.From != nil && change.To != nil && change.From.Default != change.To.Default
}

func (o Options) gateEntry(change changelog.GateChange) string {
	var references []string
	if link := kep.Best(change.Links); link != "" {
		references = append(references, inert.Link(inert.Plain(kep.Label(link)), kep.Absolute(link, o.RepositoryURL)))
	}
	for _, pr := range change.PRs {
		references = append(references, o.number(pr, ""))
	}
	text := inert.Code(change.Gate) + ": " + change.String()
	if references != nil {
		text += " (" + strings.Join(references, ", ") + ")"
	}
	return text
}
