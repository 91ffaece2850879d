package gatestep

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

func newest(d decl.Declaration) featuregates.Spec { return d.Specs[len(d.Specs)-1] }

// stateOf leaves out the versions.
func stateOf(spec featuregates.Spec) *featuregates.Spec {
	return &featuregates.Spec{Stage: spec.Stage, Default: spec.Default, Locked: spec.Locked}
}

// usualState is how a gate enters a stage: alpha is off, beta is on, and GA is locked on.
func usualState(stage featuregates.Stage) featuregates.Spec {
	return featuregates.Spec{Stage: stage, Default: stage != featuregates.Alpha, Locked: stage == featuregates.GA}
}

// plan works out the state that the step leads to, and refuses one that makes no sense.
func (s *step) plan() error {
	if s.Kind == Add {
		s.To = s.overruled(usualState(cmp.Or(s.Stage, featuregates.Alpha)))
		return nil
	}
	name, now := s.Name, newest(s.declared[0])
	if !s.Version.IsZero() && s.Version.Before(now.Version) {
		return fmt.Errorf("%s has an entry for %s, which is after %s, the version in development; change that entry by hand, or pass --release", name, now.Version, s.Version)
	}
	s.From = stateOf(now)
	var err error
	s.To, err = s.stateAfter(*s.From)
	if err != nil {
		return fmt.Errorf("%s is %s, %w", name, now.State(), err)
	}
	return nil
}

// stateAfter returns nil for a removal. Its error goes on from a clause that gives the gate's state.
func (r Request) stateAfter(now featuregates.Spec) (*featuregates.Spec, error) {
	switch r.Kind {
	case Promote:
		return r.promoted(now)
	case Deprecate:
		if now.Stage == featuregates.Deprecated {
			return nil, errors.New("and so deprecated already; `gatelog gates set` changes its default or its lock")
		}
		now.Stage = featuregates.Deprecated
		return r.overruled(now), nil
	case Set:
		if r.overruled(now).SameState(now) {
			return nil, errors.New("so there is nothing to change")
		}
		return r.overruled(now), nil
	case Clean:
		if !now.Locked {
			return nil, fmt.Errorf("so users can still switch it; lock it first, with `gatelog gates %s`", howToLock(now.Stage))
		}
		return &now, nil
	}
	return nil, nil
}

func howToLock(stage featuregates.Stage) string {
	if stage == featuregates.Alpha || stage == featuregates.Beta {
		return "promote --to ga"
	}
	return "set --lock"
}

func (r Request) promoted(now featuregates.Spec) (*featuregates.Spec, error) {
	next := map[featuregates.Stage]featuregates.Stage{featuregates.Alpha: featuregates.Beta, featuregates.Beta: featuregates.GA}[now.Stage]
	switch {
	case next == "" && !now.Locked:
		return nil, errors.New("and there is no stage to promote it to; `gatelog gates set --lock` locks it")
	case next == "":
		return nil, errors.New("and there is no stage to promote it to; what is left is `gatelog gates clean`, and later `gatelog gates remove`")
	case r.Stage != "" && decl.StageRank(r.Stage) < decl.StageRank(next):
		return nil, fmt.Errorf("so %s would be no promotion; its next stage is %s", r.Stage, next)
	}
	return r.overruled(usualState(cmp.Or(r.Stage, next))), nil
}

func (r Request) overruled(state featuregates.Spec) *featuregates.Spec {
	state.Default = *cmp.Or(r.Default, &state.Default)
	state.Locked = *cmp.Or(r.Lock, &state.Locked)
	return &state
}
