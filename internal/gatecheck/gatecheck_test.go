package gatecheck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// The states that the gates of these tests pass through.
const (
	alphaOn  = "PreRelease: Alpha, Default: true"
	betaOff  = "PreRelease: Beta"
	betaOn   = "PreRelease: Beta, Default: true"
	gaOn     = "PreRelease: GA, Default: true"
	gaLocked = "PreRelease: GA, Default: true, LockToDefault: true"
)

// source is a Go file with a map of gates, whose values have some type.
func source(values string, items ...string) string {
	return "package features\n\nvar gates = map[Feature]" + values + "{\n" + strings.Join(items, "") + "}\n"
}

func unversioned(items ...string) testrepo.Files {
	return testrepo.Files{"gates.go": source("FeatureSpec", items...)}
}

func versioned(items ...string) testrepo.Files {
	return testrepo.Files{"gates.go": source("VersionedSpecs", items...)}
}

// gate is one item of a map. It has a link, so that missing-kep stays quiet.
func gate(name string, value ...string) string {
	return fmt.Sprintf("\t// kep: 12\n\t%q: {%s},\n", name, strings.Join(value, ", "))
}

func entry(version, state string) string {
	return fmt.Sprintf("{Version: version.MustParse(%q), %s}", version, state)
}

// expect runs a request, which must find just these faults, each given as "rule gate".
func expect(t *testing.T, p *testproject.Project, r gatecheck.Request, want ...string) lint.Report {
	t.Helper()
	report, err := gatecheck.Run(p.Project, r)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, f.Rule+" "+f.Gate)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("the findings differ (-want +got):\n%s%+v", diff, report.Findings)
	}
	return report
}

func expectText(t *testing.T, got, part string) {
	t.Helper()
	if !strings.Contains(got, part) {
		t.Errorf("got %q, want it to hold %q", got, part)
	}
}

// releases commits each tree in turn, and tags them v1.1.0, v1.2.0 and so on.
func releases(history *testrepo.Builder, trees ...testrepo.Files) testrepo.Mark {
	var parents []testrepo.Mark
	for i, files := range trees {
		commit := history.Commit("Release", files, parents...)
		history.Tag(fmt.Sprintf("v1.%d.0", i+1), commit)
		parents = []testrepo.Mark{commit}
	}
	return parents[0]
}

func TestABaseIsWhereTheBranchLeftIt(t *testing.T) {
	old := gate("Batch", alphaOn)
	var history testrepo.Builder
	fork := history.Commit("Add Batch", unversioned(old))
	topic := history.Commit("Add Cache", unversioned(old, gate("Cache", alphaOn)), fork)
	// Against the tip of main, the branch would seem to remove Store and to add Batch.
	history.Commit("Replace Batch with Store", unversioned(gate("Store", betaOn)), fork)
	p := testproject.Build(t, &history)
	testrepo.Git(t, p.Folder.Root, "branch", "topic", history.ID(topic))

	expect(t, p, gatecheck.Request{Ref: "topic", Base: "main"}, "alpha-on Cache")
	expect(t, p, gatecheck.Request{Ref: "topic", Base: "main", All: true}, "alpha-on Batch", "alpha-on Cache")
}

func TestUncommittedWorkIsForTheReleaseAfterTheTag(t *testing.T) {
	first := entry("1.1", betaOff)
	var history testrepo.Builder
	releases(&history, versioned(gate("Cache", first)))
	p := testproject.Build(t, &history)
	p.Write("gates.go", source("VersionedSpecs", gate("Cache", first, entry("1.3", betaOn))))

	request := gatecheck.Request{Base: "main"}
	report := expect(t, p, request, "wrong-version Cache")
	expectText(t, report.Findings[0].Message, "the version in development is 1.2")

	request.Release = "1.3"
	expect(t, p, request)
}

func TestABaseOnAReleaseBranch(t *testing.T) {
	first := entry("1.1", betaOff)
	var history testrepo.Builder
	released := releases(&history, versioned(gate("Cache", first)))
	history.Commit("Turn Cache on", versioned(gate("Cache", first, entry("1.2", betaOn))), released)
	p := testproject.Build(t, &history)
	testrepo.Git(t, p.Folder.Root, "branch", "release-1.1", "v1.1.0")
	testrepo.Git(t, p.Folder.Root, "branch", "topic", "main")

	t.Run("gives its version to work that lands there", func(t *testing.T) {
		report := expect(t, p, gatecheck.Request{Ref: "topic", Base: "release-1.1"}, "wrong-version Cache")
		expectText(t, report.Findings[0].Message, "the version in development is 1.1")
	})
	t.Run("is only a point of comparison for main", func(t *testing.T) {
		expect(t, p, gatecheck.Request{Ref: "main", Base: "release-1.1"})
	})
}

func TestTagsDateTheLockOfAnUnversionedGate(t *testing.T) {
	batch := gate("Batch", gaLocked)
	both := unversioned(batch, gate("Cache", gaLocked))
	var history testrepo.Builder
	// In 1.5, the window is over for a lock of 1.2, and not for one of 1.3.
	last := releases(&history,
		unversioned(gate("Batch", betaOn), gate("Cache", betaOn)),
		unversioned(batch, gate("Cache", betaOn)),
		both,
		both,
	)
	history.Commit("Remove both", unversioned(), last)
	p := testproject.Build(t, &history)

	report := expect(t, p, gatecheck.Request{Base: "v1.4.0"}, "early-removal Cache")
	expectText(t, report.Findings[0].Message, "it was locked in 1.3")
}

func TestTagsShowWhetherAnUnversionedGateIsNewlyOn(t *testing.T) {
	var history testrepo.Builder
	last := releases(&history, unversioned(gate("Batch", betaOff), gate("Cache", betaOn)))
	history.Commit("Promote both", unversioned(gate("Batch", gaOn), gate("Cache", gaOn)), last)

	expect(t, testproject.Build(t, &history), gatecheck.Request{}, "ga-unlocked Cache")
}

func TestWithNoTagsARuleThatNeedsTheVersionIsSkipped(t *testing.T) {
	var history testrepo.Builder
	history.Commit("Add Cache", versioned(gate("Cache", entry("1.1", gaLocked))))

	report := expect(t, testproject.Build(t, &history), gatecheck.Request{})
	if len(report.Skipped) != 1 || report.Skipped[0].Rule != "removal-due" {
		t.Errorf("got the skips %+v, want removal-due alone", report.Skipped)
	}
}

func TestAGateThatLeavesThePathsIsNotRemoved(t *testing.T) {
	batch := gate("Batch", entry("1.1", betaOn))
	cache := gate("Cache", entry("1.1", betaOn))
	var history testrepo.Builder
	last := releases(&history, testrepo.Files{"old/gates.go": source("VersionedSpecs", batch, cache)})
	history.Commit("Move Batch, and remove Cache", testrepo.Files{
		"old/gates.go": source("VersionedSpecs"),
		"new/gates.go": source("VersionedSpecs", batch),
	}, last)
	p := testproject.Build(t, &history)
	request := gatecheck.Request{Base: "v1.1.0"}

	request.Gates.Paths = []string{"old"}
	expect(t, p, request, "early-removal Cache")

	// Nor is it a new gate with an old version where it arrives.
	request.Gates.Paths = []string{"new"}
	expect(t, p, request)
}

func TestTheConfigsKEPsAreReadFromTheTreeThatIsLinted(t *testing.T) {
	var history testrepo.Builder
	history.Commit("Add Cache", testrepo.Files{
		".gatelog.yaml":          "gates: {keps: keps}\n",
		"gates.go":               source("FeatureSpec", "// kep: keps/12-cache\n\"Cache\": {"+betaOn+"},\n"),
		"keps/12-cache/kep.yaml": "feature-gates: [Store]\n",
		"keps/13-store/kep.yaml": "feature-gates: [\n",
	})
	p := testproject.Build(t, &history)
	p.Write("keps/12-cache/kep.yaml", "feature-gates: [Cache]\n")

	expect(t, p, gatecheck.Request{})
	expect(t, p, gatecheck.Request{Ref: "main"}, "kep-mismatch Cache")
	expectText(t, p.Logged(), "warning: keps/13-store/kep.yaml")
}

func TestAFolderWithNoGatesSaysSo(t *testing.T) {
	p := testproject.Open(t, t.TempDir())

	expect(t, p, gatecheck.Request{})
	expectText(t, p.Logged(), "no feature gates found")
}

func TestWhatIsNotThereIsAnError(t *testing.T) {
	var history testrepo.Builder
	history.Commit("Add Cache", unversioned(gate("Cache", betaOn)))
	p := testproject.Build(t, &history)
	requests := map[string]gatecheck.Request{
		"a ref":            {Ref: "absent"},
		"a base":           {Base: "absent"},
		"a path":           {Options: gatecheck.Options{Gates: gates.Options{Paths: []string{"absent"}}}},
		"a folder of KEPs": {Options: gatecheck.Options{KEPs: []string{"absent"}}},
	}
	for name, request := range requests {
		t.Run(name, func(t *testing.T) {
			_, err := gatecheck.Run(p.Project, request)
			if err == nil {
				t.Fatal("got no error")
			}
			expectText(t, err.Error(), "absent")
		})
	}
}
