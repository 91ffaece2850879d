package versions_test

import (
	"fmt"
	"testing"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
	"github.com/gatelog/gatelog/internal/versions"
)

func TestTimeline(t *testing.T) {
	// Releases are tagged on their own branches, and one old tag sorts highest.
	var b testrepo.Builder
	commit := func(parent testrepo.Mark, tags ...string) testrepo.Mark {
		mark := b.Commit("Work", nil, parent)
		for _, tag := range tags {
			b.Tag(tag, mark)
		}
		return mark
	}
	fork0 := commit(commit(b.Commit("Start", nil), "v2.0.0", "nightly", "api/v7.0.0"))
	v100 := commit(fork0, "v1.0.0")
	onBranch := commit(commit(v100, "v1.0.1"))
	between := commit(fork0)
	fork1 := commit(commit(between, "v1.1.0-rc.0"), "v1.1.0-rc.1")
	v110 := commit(fork1, "v1.1.0")
	main := commit(fork1)
	repo := b.Build(t)
	load := func(head testrepo.Mark) *versions.Timeline {
		timeline, err := versions.Load(repo, "", b.ID(head))
		if err != nil {
			t.Fatal(err)
		}
		return timeline
	}

	for version, want := range map[string]string{"1.1.0": "v1.0.0", "1.0.2": "v1.0.1", "1.1.0-rc.1": "v1.1.0-rc.0", "1.1.0-rc.0": "v1.0.0", "1.2.0": "v1.1.0", "3.0.0": "v1.1.0", "1.0.0": ""} {
		if got, _ := load(main).Previous(semver.MustParse(version)); got.Name != want {
			t.Errorf("before %s: got %q, want %q", version, got.Name, want)
		}
	}
	for _, tt := range []struct {
		name       string
		head, base testrepo.Mark
		branch     string
		want       string
	}{
		{"main", main, fork1, "main", "building 1.2 after 1.1, from v1.1.0"},
		{"main, against an old base", main, fork0, "", "building 1.2 after 1.0, from v1.1.0"},
		{"main in the past", between, fork0, "", "building 1.1 after 1.0, from v1.0.0"},
		{"a release branch", onBranch, onBranch, "", "building 1.0 after 1.0, from v1.0.1"},
		{"the newest release branch", v110, v110, "release-1.1", "building 1.1 after 1.1, from v1.1.0"},
	} {
		p := load(tt.head).Position(b.ID(tt.base), tt.branch, false)
		latest, _ := load(tt.head).Latest(tt.branch)
		if got := fmt.Sprintf("building %s after %s, from %s", p.Building, p.Released, latest.Name); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestTagsMapToGateVersions(t *testing.T) {
	gates := featuregates.Registry{Gates: []featuregates.Gate{{Specs: []featuregates.Spec{{Version: featuregates.MajorMinor(1, 35)}}}}}
	for _, tt := range []struct {
		tags         []string
		branch, want string
	}{
		{[]string{"v1.35.0", "v1.35.1"}, "main", "1.36"},
		{[]string{"v1.35.0", "v1.36.0-alpha.0"}, "main", "1.36"},
		{[]string{"v1.35.0", "v1.36.0"}, "release-1.35", "1.35"},
		{[]string{"v0.35.0", "v1.5.0", "v11.0.0", "v12.0.0"}, "main", "1.36"},
		{[]string{"v0.19.0"}, "main", ""},
		{nil, "main", ""},
	} {
		if got := versions.PositionByNames(tt.tags, "", tt.branch, gates).ForGates(gates, nil).Building.String(); got != tt.want {
			t.Errorf("%v on %s: got %q, want %q", tt.tags, tt.branch, got, tt.want)
		}
	}
}
