package versions_test

import (
	"fmt"
	"testing"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
	"github.com/gatelog/gatelog/internal/versions"
)

func gatesOf(minor uint) featuregates.Registry {
	return featuregates.Registry{Gates: []featuregates.Gate{{Specs: []featuregates.Spec{{Version: featuregates.MajorMinor(1, minor)}}}}}
}

func TestLocate(t *testing.T) {
	// Releases are tagged on their own branches, and one old tag sorts highest.
	const sketch = "v2.0.0,nightly fork0 [release-%[1]d.10 v%[1]d.10.0 v%[1]d.10.1 aside] between v%[1]d.11.0-rc.0,fork1 [release-%[1]d.11 v%[1]d.11.0] ."
	for _, major := range []int{1, 0} {
		repo := draw(t, fmt.Sprintf(sketch, major))
		for _, tt := range []struct{ name, head, base, branch, release, want string }{
			{name: "the trunk", head: "main", base: "fork1", branch: "main", want: "1.12 after 1.11"},
			{name: "against an old base", head: "main", base: "fork0", want: "1.12 after 1.10"},
			{name: "in the past", head: "between", base: "fork0", want: "1.11 after 1.10"},
			{name: "a release branch, by its tags", head: "aside", base: "aside", want: "1.10 after 1.10"},
			{name: "a branch that is named as the gates count", head: fmt.Sprintf("v%d.11.0", major), base: "fork1", branch: "release-1.11", want: "1.11 after 1.10"},
			{name: "a release as it is tagged", head: "main", base: "main", release: fmt.Sprintf("v%d.13.0", major), want: "1.13 after 1.12"},
			{name: "the next", head: "main", base: "main", release: "next", want: "1.12 after 1.11"},
		} {
			change := versions.Change{
				Head:   testrepo.Git(t, repo.Root, "rev-parse", tt.head),
				Base:   testrepo.Git(t, repo.Root, "rev-parse", tt.base),
				Branch: tt.branch,
			}
			p, err := versions.NewScheme(repo).Locate(change, tt.release, gatesOf(10))
			if got := fmt.Sprintf("%s after %s", p.Building, p.Released); err != nil || got != tt.want {
				t.Errorf("tags v%d, %s: got %s and the error %v, want %s", major, tt.name, got, err, tt.want)
			}
		}
	}
}

func TestLocateByTheNamesOfARemotesTags(t *testing.T) {
	for _, tt := range []struct{ sketch, branch, want string }{
		{"v1.35.0 v1.35.1", "main", "1.36"},
		{"v1.35.0 v1.36.0-alpha.0", "main", "1.36"},
		{"v1.35.0 v1.36.0", "release-1.35", "1.35"},
		{"v1.5.0 v11.0.0 v12.0.0 v0.35.0", "main", "1.36"},
		{"v1.0.0 v1.1.0 v1.35.0", "main", "1.36"},
		{"v0.19.0", "main", ""},
		{".", "main", ""},
	} {
		clone := draw(t, ".")
		testrepo.Git(t, clone.Root, "remote", "add", "origin", draw(t, tt.sketch).Root)
		head := testrepo.Git(t, clone.Root, "rev-parse", "HEAD")
		p, err := versions.NewScheme(clone).Locate(versions.Change{Head: head, Base: head, Branch: tt.branch, AskRemote: true}, "", gatesOf(35))
		if err != nil || p.Building.String() != tt.want {
			t.Errorf("%s on %s: got %q and the error %v, want %q", tt.sketch, tt.branch, p.Building, err, tt.want)
		}
	}
}
