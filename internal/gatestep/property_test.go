package gatestep_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gatestep"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/testutil/gatetest"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// forms write two gates in each of the ways that a step can change.
func forms() []testrepo.Files {
	const registry = "schemaVersion: 1\ngates:\n  - name: Cache\n    dependsOn: [Tilt]\n    specs:\n      - {version: 1.3, stage: Alpha, default: false}\n" +
		"  - name: Tilt\n    specs:\n      - version: 1.2\n        stage: Beta\n        default: true\n"
	const dependencies = "\nvar needs = map[featuregate.Feature][]featuregate.Feature{\nCache: {Tilt},\n}\n"
	return []testrepo.Files{inGo(versioned + dependencies), inGo(unversioned), inYAML(registry)}
}

func drawStep(t *rapid.T) gatestep.Request {
	kinds := []gatestep.Kind{gatestep.Promote, gatestep.Promote, gatestep.Add, gatestep.Set, gatestep.Deprecate, gatestep.Clean, gatestep.Remove}
	r := step(rapid.SampledFrom(kinds).Draw(t, "kind"), rapid.SampledFrom([]string{"Cache", "Tilt", "Align"}).Draw(t, "gate"))
	if r.Kind == gatestep.Clean || r.Kind == gatestep.Remove {
		return r
	}
	switches := rapid.SampledFrom([]*bool{nil, nil, new(true), new(false)})
	r.Default, r.Lock = switches.Draw(t, "default"), switches.Draw(t, "lock")
	switch r.Kind {
	case gatestep.Add, gatestep.Promote:
		r.Stage = rapid.SampledFrom([]featuregates.Stage{"", "", featuregates.Beta, featuregates.GA}).Draw(t, "stage")
	case gatestep.Deprecate:
		r.Reason = "It is no longer needed."
	}
	return r
}

// A step may be refused. One that is taken gives what it says, and passes both judges.
func TestRandomSteps(t *testing.T) {
	taken := map[gatestep.Kind]int{}
	property.Check(t, 30, func(r *rapid.T) {
		p := released(t, rapid.SampledFrom(forms()).Draw(r, "form"))
		for minor := 5; minor <= gatetest.Newest; minor++ {
			for range rapid.IntRange(1, 3).Draw(r, "steps") {
				request := drawStep(r)
				result, err := gatestep.Take(p.Project, request)
				if err != nil {
					checkRefusal(r, err)
					continue
				}
				if err := p.Folder.Save(p.Log, result.Files...); err != nil {
					r.Fatal(err)
				}
				checkStep(r, p, result, minor)
				taken[request.Kind]++
			}
			testrepo.Git(t, p.Folder.Root, "commit", "-q", "-a", "--allow-empty", "-m", "Release")
			testrepo.Git(t, p.Folder.Root, "tag", fmt.Sprintf("v1.%d.0", minor))
			p = testproject.Open(t, p.Folder.Root)
		}
	})
	if len(taken) != 6 {
		t.Errorf("some kind of step was never taken: %v", taken)
	}
}

// checkRefusal accepts any but one that gives up on the text.
func checkRefusal(t *rapid.T, err error) {
	_, isBlocked := errors.AsType[gatestep.BlockedError](err)
	if !isBlocked && strings.Contains(err.Error(), "by hand") && !strings.Contains(err.Error(), "no gates here") {
		t.Fatal(err)
	}
}

func checkStep(t *rapid.T, p *testproject.Project, result gatestep.Result, minor int) {
	loaded, err := gates.Load(p.Project, gates.Request{})
	if err != nil {
		t.Fatal(err)
	}
	gate, _ := loaded.Lookup(result.Name)
	if now, exists := gate.Current(); exists != (result.To != nil) || exists && !now.SameState(*result.To) {
		t.Fatalf("%s is %s, want %+v", result.Name, now.State(), result.To)
	}
	if err := loaded.Register(gatetest.Library(minor)); err != nil {
		t.Fatalf("component-base refuses it: %v", err)
	}
	report, err := gatecheck.Run(p.Project, gatecheck.Request{Base: "HEAD"})
	if err != nil || lint.Count(report.Findings, lint.Error) > 0 {
		t.Fatalf("the linter gives %v, %+v", err, report.Findings)
	}
}
