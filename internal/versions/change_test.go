package versions_test

import (
	"fmt"
	"strings"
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

func TestLocateByTheFileVersion(t *testing.T) {
	for _, tt := range []struct{ sketch, file, release, want string }{
		{"v1.10.0 .", "v1.12.0-dev\n", "", "1.12"},
		{"v1.10.0 .", "1.12.0\r\n", "", "1.12"},
		{".", "v1.12.0-dev", "", "1.12"},
		{"v1.10.0 .", "v1.12.0-dev", "1.13", "1.13"},
		{"v1.10.0 .", "v1.10.0", "", "1.11"},
		{"v1.10.0 .", "v1.9.0-dev", "", "1.11"},
		{"v1.10.0 .", "1.24.3", "", "1.11"},
		{"v1.10.0 .", "latest", "", "1.11"},
		{"v25.12.0 .", "v1.12.0-dev", "", "1.12"},
		{"v25.12.0 .", "v1.12.0", "", ""},
		{".", "v1.10.0", "", ""},
	} {
		p := locateHead(t, tt.sketch, tt.file, tt.release)
		if p.Building.String() != tt.want {
			t.Errorf("%q after %s: got %q, want %q", tt.file, tt.sketch, p.Building, tt.want)
		}
	}
}

func locateHead(t *testing.T, sketch, versionFile, release string) versions.Position {
	t.Helper()
	repo := draw(t, sketch)
	head := testrepo.Git(t, repo.Root, "rev-parse", "HEAD")
	p, err := versions.NewScheme(repo).Locate(versions.Change{Head: head, Base: head, VersionFile: versionFile}, release, gatesOf(10))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheNextVersionIsAGuessWhereTagsSkip(t *testing.T) {
	for sketch, want := range map[string]bool{
		"v1.4.0 v1.8.0 v1.12.0 .":         true,
		"v1.9.0 v1.12.0 v2.3.0 .":         true,
		"v1.8.0 v1.9.0 v1.10.0 .":         false,
		"v1.7.0 v1.8.0 v1.10.0 v1.11.0 .": false,
		"v1.9.0 v1.10.0 v2.0.0 v2.1.0 .":  false,
	} {
		if got := locateHead(t, sketch, "", "").IsGuess; got != want {
			t.Errorf("%s: got %t", sketch, got)
		}
	}
}

func TestAdviceFitsTheCase(t *testing.T) {
	for sketch, want := range map[string]string{
		".":                      "no tag has a version",
		"app-1.9.0 tool-7.0.0 .": "tags.prefix",
		"v7.1.0 .":               "tags.gateMajor",
	} {
		if got := locateHead(t, sketch, "", "").Advice; !strings.Contains(got, want) {
			t.Errorf("%s: got %q", sketch, got)
		}
	}
}

func TestTagsOfVersionZeroCountAsKubernetesOnlyInStepWithIt(t *testing.T) {
	repo := draw(t, "v0.9.0 .")
	head := testrepo.Git(t, repo.Root, "rev-parse", "HEAD")
	for required, want := range map[string]string{"v0.10.0-alpha.1": "1.10", "v0.9.2": "1.10", "v0.0.0-20260101000000-abcdefabcdef": "1.10", "v0.13.1": ""} {
		change := versions.Change{Head: head, Base: head, GoMod: []byte("require k8s.io/component-base " + required)}
		if p, err := versions.NewScheme(repo).Locate(change, "", gatesOf(10)); err != nil || p.Building.String() != want {
			t.Errorf("%s: got %q and the error %v, want %q", required, p.Building, err, want)
		}
	}
}
