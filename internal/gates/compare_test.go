package gates_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func cacheAt(stage string) testrepo.Files {
	return testrepo.Files{"features.go": `package features

var gates = map[Feature]FeatureSpec{"Cache": {PreRelease: ` + stage + `}}
`}
}

func compare(t *testing.T, history *testrepo.Builder, request gates.CompareRequest) string {
	t.Helper()
	changes, err := gates.Compare(t.Context(), testproject.Build(t, history).Project, request)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, change := range changes.Changes {
		lines = append(lines, fmt.Sprint(change.Gate, " ", change.Kind(), " ", change.PRs))
	}
	return strings.Join(lines, "\n")
}

func TestAMergedBranchLeavesTheCreditWithItsPullRequest(t *testing.T) {
	var history testrepo.Builder
	start := history.Commit("Start", cacheAt("Alpha"))
	history.Tag("v1.0.0", start)
	promoted := history.Commit("Promote Cache (#1)", cacheAt("Beta"), start)
	history.Commit("Merge pull request #2 from dev-a/develop", cacheAt("Beta"), start, promoted)
	if got := compare(t, &history, gates.CompareRequest{}); got != "Cache promoted [1]" {
		t.Errorf("got %q", got)
	}
}

func TestEachStepOfAChangeIsCredited(t *testing.T) {
	var history testrepo.Builder
	tip := history.Commit("Start", cacheAt("Alpha"))
	history.Tag("v1.0.0", tip)
	tip = history.Commit("Promote Cache (#1)", cacheAt("Beta"), tip)
	tip = history.Commit("Add a helper (#2)", testrepo.Files{"helper.go": "package features\n"}, tip)
	history.Commit("Graduate Cache (#3)", cacheAt("GA"), tip)
	if got := compare(t, &history, gates.CompareRequest{}); got != "Cache promoted [1 3]" {
		t.Errorf("got %q", got)
	}
}

func TestAHistoryIsComparedOnlyAtTheReleasesThatItCovers(t *testing.T) {
	const registry = `
schemaVersion: 1
releases: [1.1, 1.2]
gates: [{name: Cache, specs: [{version: 1.1, stage: Alpha}, {version: 1.2, stage: Beta}]}]
`
	for span, want := range map[string]string{
		"1.1..1.2": "Cache promoted []",
		"1.0..1.2": "the registry covers 1.1 to 1.2, not 1.0",
		"1.1..1.3": "the registry covers 1.1 to 1.2, not 1.3",
	} {
		var history testrepo.Builder
		history.Commit("Start", testrepo.Files{"gates.yaml": registry})
		request := gates.CompareRequest{Options: gates.Options{Registry: "gates.yaml"}, Range: span}
		if got := compare(t, &history, request); got != want {
			t.Errorf("%s: got %q, want %q", span, got, want)
		}
	}
}

func TestARegistryWithAnEmptyListOfReleasesIsComparedThroughGit(t *testing.T) {
	registryAt := func(stage string) testrepo.Files {
		return testrepo.Files{"gates.yaml": `
schemaVersion: 1
releases: []
gates: [{name: Cache, specs: [{stage: ` + stage + `}]}]
`}
	}
	var history testrepo.Builder
	tip := history.Commit("Start", registryAt("Alpha"))
	history.Tag("v1.0.0", tip)
	tip = history.Commit("Promote Cache (#1)", registryAt("Beta"), tip)
	history.Tag("v1.1.0", tip)
	request := gates.CompareRequest{Options: gates.Options{Registry: "gates.yaml"}, Range: "v1.0.0..v1.1.0"}
	if got := compare(t, &history, request); got != "Cache promoted [1]" {
		t.Errorf("got %q", got)
	}
}

func TestAMisspeltPathIsNotTakenForNoChanges(t *testing.T) {
	var history testrepo.Builder
	history.Commit("Start", cacheAt("Alpha"))
	got := compare(t, &history, gates.CompareRequest{Options: gates.Options{Paths: []string{"nowhere"}}})
	if !strings.HasPrefix(got, "nowhere is not in commit") {
		t.Errorf("got %q", got)
	}
}
