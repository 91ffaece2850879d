package gatestep

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Faults that errors wrap.
var (
	ErrWhichGate = errors.New("so it is not clear which is meant")
	ErrWhichList = errors.New("so it is not clear which the new one joins")
)

// begin finds the gate, or the list for a new one, and the component that has it.
func begin(p *project.Project, r Request) (*step, error) {
	var steps []*step
	var all []decl.Declaration
	for _, part := range r.Parts(p) {
		s, err := open(part, r)
		if err != nil {
			return nil, err
		}
		steps = append(steps, s)
		all = append(all, s.tree.Declarations...)
	}
	if len(all) == 0 {
		steps[0].source.ReportNone(steps[0].tree)
		return nil, errors.New("there are no gates here to change or to copy; declare the first by hand")
	}
	find := r.declarationsIn
	if r.Kind == Add {
		find = r.listIn
	}
	declared, err := find(all)
	if err != nil {
		return nil, err
	}
	var found *step
	for _, s := range steps {
		if !slices.ContainsFunc(declared, s.isDeclaration) {
			continue
		}
		if found != nil {
			return nil, fmt.Errorf("several components have a gate %s: %w", r.Gate.Name, project.ErrWhichComponent)
		}
		found = s
	}
	found.declared = declared
	return found, found.checkEditable()
}

func open(p *project.Project, r Request) (*step, error) {
	source, err := gates.Open(p, r.Gates)
	if err != nil {
		return nil, err
	}
	if err := source.CheckEditable(); err != nil {
		return nil, err
	}
	job, err := gatecheck.NewEditJob(p, source, r.Options)
	if err != nil {
		return nil, err
	}
	for _, problem := range job.Head.Problems {
		if problem.IsWholeFile && len(job.Head.Declarations) == 0 {
			return nil, problem
		}
		if problem.Gate == r.Gate.Name {
			return nil, fmt.Errorf("%w [unreadable-declaration]\nA step needs to know the gate's state for sure, so take this one by hand", problem)
		}
	}
	return &step{Request: r, Result: Result{Name: r.Gate.Name, Version: job.Facts.Building}, project: p, source: source, job: job, tree: job.Head}, nil
}

func (s *step) isDeclaration(d decl.Declaration) bool {
	return slices.ContainsFunc(s.tree.Declarations, func(own decl.Declaration) bool { return own.Key == d.Key })
}

func named(all []decl.Declaration, name string) []decl.Declaration {
	return slices.DeleteFunc(slices.Clone(all), func(d decl.Declaration) bool { return d.Name != name })
}

func namesOf(all []decl.Declaration) []string { return decl.Set{Declarations: all}.Registry().Names() }

// declarationsIn takes several for one gate if they agree, as those for two programs or two systems may.
func (r Request) declarationsIn(all []decl.Declaration) ([]decl.Declaration, error) {
	declared := named(all, r.Gate.Name)
	if len(declared) == 0 {
		return nil, gates.NoSuchGate(r.Gate.Name, namesOf(all))
	}
	first := declared[0]
	if !first.Removed.IsZero() {
		return nil, fmt.Errorf("%s was removed in %s", first.Name, first.Removed)
	}
	for _, d := range declared {
		if !newest(d).SameState(newest(first)) {
			return nil, fmt.Errorf("%s is %s at %s and %s at %s, %w", d.Name, newest(first).State(), first.Key.Start, newest(d).State(), d.Key.Start, ErrWhichGate)
		}
	}
	return declared, nil
}

var gateName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*(?:[-_.][A-Za-z0-9]+)*$`)

// listIn returns the gates of the one list that a new gate can be meant for.
func (r Request) listIn(all []decl.Declaration) ([]decl.Declaration, error) {
	name := r.Gate.Name
	if !gateName.MatchString(name) || decl.IsBlanket(name) {
		return nil, fmt.Errorf("%q cannot be the name of a gate; use letters and digits, as in WidgetCache", name)
	}
	if at := slices.IndexFunc(all, func(d decl.Declaration) bool { return strings.EqualFold(d.Name, name) }); at >= 0 {
		return nil, fmt.Errorf("%s: there is a gate %s already; choose another name", all[at].Key.Start, all[at].Name)
	}
	if r.Beside != "" && len(named(all, r.Beside)) == 0 {
		return nil, gates.NoSuchGate(r.Beside, namesOf(all))
	}
	lists := map[token.Position][]decl.Declaration{}
	for _, d := range all {
		if d.List.IsValid() && !d.Relisted || d.Pattern != "" {
			lists[d.List] = append(lists[d.List], d)
		}
	}
	maps.DeleteFunc(lists, func(_ token.Position, list []decl.Declaration) bool {
		return r.Beside != "" && len(named(list, r.Beside)) == 0 || r.Beside == "" && isSuperseded(list[0], all)
	})
	var starts []string
	var only []decl.Declaration
	for _, list := range lists {
		starts = append(starts, fmt.Sprintf("%s:%d", list[0].File, list[0].Line))
		only = list
	}
	slices.Sort(starts)
	switch len(lists) {
	case 0:
		return nil, fmt.Errorf("the gates here are in no map of the project's own that %s could join; add it by hand", name)
	case 1:
		return only, nil
	}
	return nil, fmt.Errorf("there are lists of gates at %s, %w", english.List(starts), ErrWhichList)
}

// isSuperseded reports whether a gate has no versions in a file where others have, so that new ones belong with those.
func isSuperseded(d decl.Declaration, all []decl.Declaration) bool {
	return !d.WantsVersions && slices.ContainsFunc(all, func(other decl.Declaration) bool { return other.WantsVersions && other.File == d.File && d.IsInGo() })
}

var generatedCode = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.\r?$`)

func (s *step) checkEditable() error {
	for _, d := range s.declared {
		switch {
		case d.Pattern != "":
			return fmt.Errorf("%s: %s is read by the pattern %q, and gatelog changes only the gates of component-base and of a registry; change it by hand", d.Key.Start, d.Name, d.Pattern)
		case s.Kind != Clean && d.IsInGo() && generatedCode.Match(s.tree.Text(d.File)):
			return fmt.Errorf("%s is generated; change its source, and if that is a registry, set gates.registry in the config", d.File)
		case d.Relisted && (s.Kind == Remove || s.Kind == Deprecate):
			return fmt.Errorf("%s: the constant of %s belongs to other code, which may still read it; %s it by hand", d.Key.Start, d.Name, s.Kind)
		}
	}
	return nil
}
