package changelog_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
)

func TestAWorkspaceReplacesModules(t *testing.T) {
	const gomod = "module m\nrequire example.org/x v1.1.0\nreplace example.org/x v1.1.0 => example.org/x v1.2.0\n"
	for _, tt := range []struct{ name, gowork, dir, want string }{
		{"none", "", "", "v1.2.0"},
		{"over the module's own", "use .\nreplace example.org/x => example.org/x v1.3.0", "", "v1.3.0"},
		{"in a folder", "use (\n\t\"./api\"\n)\nreplace example.org/x => example.org/fork v1.3.0", "api", "example.org/fork v1.3.0"},
		{"of other modules", "use ./web\nreplace example.org/x => example.org/x v1.3.0", "api", "v1.2.0"},
		{"of another version", "use .\nreplace example.org/x v1.0.0 => example.org/x v1.3.0", "", "v1.2.0"},
		{"with a folder", "use .\nreplace example.org/x => ../x", "", ""},
		{"with a directive from the future", "use .\nteleport now", "", "v1.2.0"},
	} {
		after := changelog.ModuleFiles{GoMod: []byte(gomod), GoWork: []byte(tt.gowork), Dir: tt.dir}
		changes, err := changelog.DiffModules(changelog.ModuleFiles{}, after, changelog.DependencyOptions{})
		got := ""
		for _, added := range changes.Added {
			got += added.To
		}
		if err != nil || got != tt.want {
			t.Errorf("%s: got %q and the error %v, want %q", tt.name, got, err, tt.want)
		}
	}
	_, err := changelog.DiffModules(changelog.ModuleFiles{}, changelog.ModuleFiles{GoWork: []byte("use (")}, changelog.DependencyOptions{})
	if err == nil || !strings.Contains(err.Error(), "go.work:1") {
		t.Errorf("a broken workspace gave %v", err)
	}
}

func TestDependencyLinks(t *testing.T) {
	for _, tt := range []struct{ before, after, want string }{
		{"github.com/a/b v1.0.0", "github.com/a/b v1.1.0", "a/b/compare/v1.0.0...v1.1.0"},
		{"", "github.com/a/b/v2 v2.0.0", "a/b/tree/v2.0.0"},
		{"github.com/a/b v3.0.0+incompatible", "", "a/b/tree/v3.0.0"},
		{"github.com/a/b/sdk/v2 v2.0.0", "github.com/a/b/sdk/v2 v2.0.1-0.20260101000000-0123456789ab", "a/b/compare/sdk/v2.0.0...0123456"},
		{"github.com/a/b v1.0.0", "github.com/a/b v1.0.0\nreplace github.com/a/b => github.com/fork/b v1.0.1", "fork/b/tree/v1.0.1"},
		{"example.org/b v1.0.0", "example.org/b v1.1.0", ""},
		{"github.com.example.org/a/b v1.0.0", "", ""},
	} {
		module := func(requirement string) changelog.ModuleFiles {
			if requirement == "" {
				return changelog.ModuleFiles{}
			}
			return changelog.ModuleFiles{GoMod: []byte("require " + requirement)}
		}
		changes, err := changelog.DiffModules(module(tt.before), module(tt.after), changelog.DependencyOptions{Links: true})
		all := slices.Concat(changes.Added, changes.Changed, changes.Removed)
		if err != nil || len(all) != 1 || strings.TrimPrefix(all[0].URL, "https://github.com/") != tt.want {
			t.Errorf("%q to %q: got %+v and the error %v, want %q", tt.before, tt.after, all, err, tt.want)
		}
	}
}

func TestTheGoVersionIsListedOnlyIfAskedFor(t *testing.T) {
	before := changelog.ModuleFiles{GoMod: []byte("go 1.24.0\n")}
	after := changelog.ModuleFiles{GoMod: []byte("go 1.25.0\ntoolchain go1.25.3\n")}
	changes, err := changelog.DiffModules(before, after, changelog.DependencyOptions{GoVersion: true})
	want := []changelog.Dependency{{Module: "toolchain", To: "go1.25.3"}, {Module: "go", From: "1.24.0", To: "1.25.0"}}
	if got := slices.Concat(changes.Added, changes.Changed); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v and the error %v", got, err)
	}
	if changes, _ := changelog.DiffModules(before, after, changelog.DependencyOptions{}); changes.Changed != nil {
		t.Errorf("got %+v", changes)
	}
}
