package gaterules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

// Agenda is what a cycle has to do about its gates. Each list has the most overdue first.
type Agenda struct {
	Release    featuregates.Version `json:"release"`
	Removals   []Item               `json:"removals"`
	Promotions []Item               `json:"promotions"`
	// Standing are the alpha and beta gates from before this cycle.
	Standing []Item `json:"standing"`
}

// Item is one gate on an agenda.
type Item struct {
	Gate  string             `json:"gate"`
	Stage featuregates.Stage `json:"stage"`
	// Since is when it fell due, or when it reached its stage. Releases counts those from then until this one.
	Since    featuregates.Version `json:"since"`
	Releases int                  `json:"releases"`
	// AtLeast is set if the oldest release that was read had it so already.
	AtLeast bool     `json:"atLeast"`
	Why     string   `json:"why"`
	Owners  []string `json:"owners"`
	File    string   `json:"file"`
	Line    int      `json:"line"`
}

// AgendaNeeds asks for the releases that date the gates.
func AgendaNeeds(facts Facts) Needs {
	var needs Needs
	needDates(newInput(facts), &needs)
	return needs
}

// NewAgenda leaves out what is waived.
func NewAgenda(facts Facts) (Agenda, error) {
	in := newInput(facts)
	if in.Building.IsZero() && len(in.gates) > 0 {
		return Agenda{}, errors.New(in.unknownVersion())
	}
	a := Agenda{Release: in.Building, Removals: []Item{}, Promotions: []Item{}, Standing: []Item{}}
	for _, d := range in.policed {
		due, why := removableFrom(in.withDatedLock(d), in.Config.Gates.RemovalWindow)
		if !due.IsZero() && !in.Building.Before(due) && !d.Comment.Waives(removalDue.Name) {
			a.Removals = append(a.Removals, in.item(d, due, why))
		}
	}
	for _, d := range in.ownGates {
		if planned, isDue := in.duePromotion(d); isDue && !d.Comment.Waives(promotionDue.Name) {
			a.Promotions = append(a.Promotions, in.item(d, planned.Version, fmt.Sprintf("its comment says %s in %s", planned.Stage, planned.Version)))
		}
		if item := in.standing(d); item.Releases > 0 && (item.Stage == featuregates.Alpha || item.Stage == featuregates.Beta) {
			a.Standing = append(a.Standing, item)
		}
	}
	for _, items := range [][]Item{a.Removals, a.Promotions, a.Standing} {
		slices.SortStableFunc(items, func(x, y Item) int { return cmp.Compare(y.Releases, x.Releases) })
	}
	return a, nil
}

func (in *input) standing(d decl.Declaration) Item {
	start, isExact := in.startOf(d, hasSameStage)
	// A stage line reaches further back than the releases that are read.
	dated := d.Dated()
	if stated := dated[len(dated)-1].Version; !isExact && !stated.IsZero() && stated.Major() == in.Building.Major() {
		start, isExact = stated, true
	}
	item := in.item(d, start, "")
	item.AtLeast = !isExact
	return item
}

func (in *input) item(d decl.Declaration, since featuregates.Version, why string) Item {
	spec, _ := newest(d)
	item := Item{Gate: d.Name, Stage: spec.Stage, Since: since, Why: why, Owners: append([]string{}, d.Owners...), File: d.File, Line: d.Line}
	switch {
	case since.IsZero():
	case since.Major() == in.Building.Major() && !in.IsBuildingAGuess:
		item.Releases = int(in.Building.Minor()) - int(since.Minor())
	default:
		item.Releases = len(slices.DeleteFunc(slices.Clone(in.past), func(r pastRelease) bool { return r.version.Before(since) }))
	}
	return item
}
