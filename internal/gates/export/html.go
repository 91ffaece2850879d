package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/htmlpage"
)

// About is what the HTML page says besides the gates. Any of it may be empty.
type About struct {
	Project, RepositoryURL string
	// IsKubernetes links each gate to its entry on kubernetes.io.
	IsKubernetes bool
	// KEPs give their titles to the gates that have no description.
	KEPs []kep.Index
}

type gatesPage struct {
	htmlpage.Head
	Axis    htmlpage.Axis
	Filters []htmlpage.Filter
	Gates   []gateCard
	// Covers names the versions, and Undescribed says what a search cannot find.
	Covers, Undescribed string
	// IsOneSource is set if earlier versions are known only as the newest tells of them.
	IsOneSource bool
}

type gateCard struct {
	Name, State, Description string
	Links                    []htmlpage.Link
	// Docs is the address of the gate's entry on kubernetes.io.
	Docs  string
	Needs *needs
	Bar   htmlpage.Bar
}

// needs are a gate's dependencies in any version. Today is set if the newest has some.
type needs struct {
	All   []need
	Today bool
}

type need struct {
	Name string
	// First and Last are the columns in which it holds.
	First, Last int
	Ended       bool
}

func htmlPage(registry featuregates.Registry, about About) ([]byte, error) {
	page := gatesPage{Axis: registry.Releases, Head: htmlpage.Head{Title: "Feature gates"}}
	if about.Project != "" {
		page.Title = about.Project + " feature gates"
	}
	if len(registry.Releases) == 0 {
		page.Axis = htmlpage.NewAxis(registry.Gates)
		page.IsOneSource = page.Axis != nil
	} else {
		page.Covers = fmt.Sprintf("Versions %s to %s", page.Axis[0], page.Axis[len(page.Axis)-1])
	}
	for _, gate := range registry.Gates {
		page.Gates = append(page.Gates, about.card(gate, page.Axis))
	}
	page.Filters = filters(page.Axis, page.Gates)
	page.Undescribed = undescribed(registry.Gates, page.Gates)
	return htmlpage.Render("gates.html.tmpl", page)
}

func (a About) card(gate featuregates.Gate, axis htmlpage.Axis) gateCard {
	card := gateCard{Name: gate.Name, Description: gate.Description, Needs: needsOf(gate, axis), Bar: axis.Bar(gate)}
	docsPage := "feature-gates"
	if spec, exists := gate.Current(); exists {
		card.State = spec.State()
	}
	if !gate.Removed.IsZero() {
		card.State = "Removed in " + gate.Removed.String() + " " + htmlpage.Removal(gate.Specs[len(gate.Specs)-1])
		docsPage = "feature-gates-removed"
	}
	if a.IsKubernetes {
		card.Docs = "https://kubernetes.io/docs/reference/command-line-tools-reference/" + docsPage + "/#" + gate.Name
	}
	for _, link := range gate.Links {
		card.Links = append(card.Links, htmlpage.NewLink(kep.Absolute(link, a.RepositoryURL)))
	}
	card.Links = htmlpage.DistinctLinks(card.Links)
	if card.Description == "" {
		card.Description = a.kepTitle(gate)
	}
	return card
}

// kepTitle returns the title of the first KEP that a gate links to, or else of one that lists it.
func (a About) kepTitle(gate featuregates.Gate) string {
	var found []kep.KEP
	for _, index := range a.KEPs {
		for _, address := range gate.Links {
			// Kubernetes and a project number their KEPs apart.
			if link, ok := kep.ParseLink(address); ok && index.BySIG() == (link.Repo == kep.Kubernetes) {
				found = append(found, index.Find(link)...)
			}
		}
		found = append(found, index.Listing(gate.Name)...)
	}
	if i := slices.IndexFunc(found, func(k kep.KEP) bool { return k.Title != "" }); i >= 0 {
		return "KEP: " + found[i].Title
	}
	return ""
}

func needsOf(gate featuregates.Gate, axis htmlpage.Axis) *needs {
	if gate.Dependencies == nil {
		return nil
	}
	all := &needs{}
	for _, dependency := range gate.Dependencies {
		n := need{Name: dependency.Name, Ended: !dependency.Span.Until.IsZero() || !gate.Removed.IsZero()}
		n.First, n.Last = axis.Columns(func(v featuregates.Version) bool {
			_, exists := gate.At(v)
			return exists && dependency.Span.Contains(v)
		})
		all.All = append(all.All, n)
		all.Today = all.Today || !n.Ended
	}
	return all
}

func undescribed(gates []featuregates.Gate, cards []gateCard) string {
	switch {
	case len(gates) == 0, slices.ContainsFunc(gates, func(g featuregates.Gate) bool { return g.Description != "" }):
		return ""
	case slices.ContainsFunc(cards, func(c gateCard) bool { return c.Description != "" }):
		return "These gates have no descriptions, so a search finds only their names, their states and the titles of their KEPs"
	}
	return "These gates have no descriptions, so a search finds only their names and states"
}

// filters leaves out the versions and the stages that no gate has.
func filters(axis htmlpage.Axis, cards []gateCard) []htmlpage.Filter {
	var versions, stages []htmlpage.Option
	for _, version := range slices.Backward(axis) {
		versions = append(versions, htmlpage.Option{Value: version.String(), Label: version.String()})
	}
	for _, stage := range []htmlpage.Option{{Label: "Alpha"}, {Label: "Beta"}, {Label: "GA", Aliases: []string{"stable"}}, {Label: "Deprecated"}, {Label: "Removed"}} {
		stage.Value = strings.ToLower(stage.Label)
		isAtStage := func(s htmlpage.Segment) bool { return s.Stage == stage.Value }
		if slices.ContainsFunc(cards, func(c gateCard) bool { return slices.ContainsFunc(c.Bar.Segments, isAtStage) }) {
			stages = append(stages, stage)
		}
	}
	values := []htmlpage.Option{{Value: "on", Label: "On", Aliases: []string{"true"}}, {Value: "off", Label: "Off", Aliases: []string{"false"}}}
	all := []htmlpage.Filter{
		{Name: "version", Label: "Version", Options: versions},
		{Name: "stage", Label: "Stage", Options: stages},
		{Name: "default", Label: "Default", Options: values},
		{Name: "from", Label: "Compare from", Unset: "–", Options: versions},
		{Name: "to", Label: "Compare to", Unset: "–", Options: versions},
	}
	return slices.DeleteFunc(all, func(f htmlpage.Filter) bool { return f.Options == nil })
}
