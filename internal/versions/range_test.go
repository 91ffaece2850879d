package versions_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/testrepo"
	"github.com/gatelog/gatelog/internal/versions"
)

func TestResolve(t *testing.T) {
	const branched = "v1.0.0 [release-1.0 v1.0.1] v1.1.0 ."
	const candidates = "v1.0.0 v1.1.0-rc1 v1.1.0-rc2 v1.1.0-rc9 v1.1.0-rc10"
	const builds = "v1.2.1+up.0 v1.2.2+up.0 v1.2.2+up.1 ."
	const modules = "v1.0.0,api/v1.0.0 v1.1.0 api/v1.1.0 ."
	for _, tt := range []struct {
		name, sketch, span, release string
		settings                    versions.Settings
		cumulative                  bool
		want, doubt                 string
	}{
		{name: "a minor release", sketch: branched, span: "v1.1.0", want: "v1.0.0..v1.1.0"},
		{name: "a patch", sketch: branched, span: "v1.0.1", want: "v1.0.0..v1.0.1"},
		{name: "the first", sketch: branched, span: "v1.0.0", want: "-..v1.0.0"},
		{name: "untagged", sketch: branched, want: "v1.1.0..-"},
		{name: "a short name with a tag", sketch: branched, release: "1.1", want: "v1.0.0..v1.1.0"},
		{name: "a short name with none", sketch: branched, release: "1.2", want: "v1.1.0..v1.2.0"},
		{name: "a patch from the trunk", sketch: branched, release: "v1.1.1", want: "v1.1.0..v1.1.1"},
		{name: "a patch on the wrong branch", sketch: branched, release: "v1.0.2", want: "v1.0.1..v1.0.2", doubt: "a branch that lacks v1.0.1"},
		{name: "a patch that was tagged aside", sketch: "v1.0.0 [- v1.0.1] v1.0.2", want: "v1.0.1..v1.0.2"},
		{name: "swapped ends", sketch: branched, span: "v1.1.0..v1.0.0", want: "v1.1.0..v1.0.0", doubt: "are its ends swapped?"},
		{name: "equal ends", sketch: branched, span: "v1.1.0..v1.1.0", want: "v1.1.0..v1.1.0"},
		{name: "three dots", sketch: branched, span: "v1.0.0...v1.1.0", want: "has three dots"},
		{name: "no version", sketch: branched, release: "soon", want: `"soon" is not a release`},
		{name: "patches on the trunk", sketch: "v1.0.0 v1.0.1 v1.1.0", want: "v1.0.1..v1.1.0"},

		{name: "the first of two builds", sketch: builds, release: "v1.2.2+up.0", want: "v1.2.1+up.0..v1.2.2+up.0"},
		{name: "the second of two builds", sketch: builds, release: "v1.2.2+up.1", want: "v1.2.2+up.0..v1.2.2+up.1"},
		{name: "after two builds", sketch: builds, want: "v1.2.2+up.1..-"},
		{name: "builds against their text", sketch: "v1.0.0 v1.0.1+zz v1.0.1+aa", want: "v1.0.1+zz..v1.0.1+aa"},
		{name: "rc10", sketch: candidates, want: "v1.1.0-rc9..v1.1.0-rc10"},
		{name: "rc11 with no tag", sketch: candidates + " .", release: "v1.1.0-rc11", want: "v1.1.0-rc10..v1.1.0-rc11"},
		{name: "cumulative", sketch: candidates, cumulative: true, want: "v1.0.0..v1.1.0-rc10"},
		{name: "a final release", sketch: candidates + " v1.1.0", want: "v1.0.0..v1.1.0"},
		{name: "pre-releases against their text", sketch: "v1.0.0 v1.1.0-pre.1 v1.1.0-beta.1", want: "v1.1.0-pre.1..v1.1.0-beta.1"},
		{name: "calendar", sketch: "2025.12.01 2026.01.05 2026.01.19", want: "2026.01.05..2026.01.19"},
		{name: "calendar, with no tag", sketch: "2026.09.01 .", release: "2026.10.01", want: "2026.09.01..2026.10.01"},
		{name: "two numbers", sketch: "v25.10 v26.04", want: "v25.10..v26.04"},
		{name: "two numbers that follow a patch", sketch: "v1.0.0 v1.0.1,v1.0 .", want: "v1.0.1..-"},

		{name: "a leap", sketch: "v1.0.0 v1.1.0 v1.40.0 .", want: "v1.40.0..-"},
		{name: "a stray", sketch: "v9.0.0 v1.0.0 v1.1.0 .", want: "v1.1.0..-"},
		{name: "a slip among releases", sketch: "v1.0.0 v1.1.0 v1.20.0 v1.2.0 v1.3.0", want: "v1.2.0..v1.3.0"},
		{name: "a slip among patches", sketch: "v1.8.0 v1.8.1 v1.18.2 v1.8.3 .", want: "v1.8.3..-"},
		{name: "a slip among patches on a branch", sketch: "v1.8.0 [release-1.8 v1.18.1 v1.8.2] .", want: "v1.8.0..-"},
		{name: "an old line's patch beside a leap", sketch: "v1.8.0 [release-1.8 . . . v1.8.1] v1.18.0 .", want: "v1.18.0..-"},
		{name: "just after a low slip", sketch: "v1.0.0 v1.1.0 v1.2.0 v0.3.0 .", want: "v1.2.0..-"},
		{name: "two low releases begin a new numbering", sketch: "v1.0.0 v1.1.0 v1.2.0 v0.3.0 v0.4.0 .", want: "v0.4.0..-"},
		{name: "a gate version for a tag", sketch: "v0.35.0 v0.36.0 .", release: "1.37", want: "v0.36.0..v0.37.0"},
		{name: "a number that is too far for that", sketch: "v0.35.0 v0.36.0 .", release: "1.38", want: "v0.36.0..v1.38.0"},
		{name: "before a low slip", sketch: "v1.0.0 v1.1.0 v9.0.0 v9.1.0 v2.0.0 v9.2.0", span: "v9.1.0", want: "v9.0.0..v9.1.0"},
		{name: "after a low slip", sketch: "v1.0.0 v1.1.0 v9.0.0 v9.1.0 v2.0.0 v9.2.0", want: "v9.1.0..v9.2.0"},
		{name: "a new numbering", sketch: "v7.0.0 v8.0.0 v0.15.0 v0.16.0 .", span: "v0.15.0", want: "v8.0.0..v0.15.0"},

		{name: "devel", sketch: "v1.0.0 v1.1.0-devel v1.1.0-rc.0", want: "v1.0.0..v1.1.0-rc.0"},
		{name: "dev on the commit", sketch: "v1.0.0 v1.1.0-dev", want: "v1.0.0..-"},
		{name: "dev with a number", sketch: "v1.0.0 v1.1.0-dev.1 v1.1.0-dev.2", want: "v1.1.0-dev.1..v1.1.0-dev.2"},
		{name: "an early alpha.0", sketch: "v1.0.0-rc.0,v1.1.0-alpha.0 v1.0.0 v1.1.0-alpha.1", want: "v1.0.0..v1.1.0-alpha.1"},
		{name: "an alpha.0 before a branch's release", sketch: "v1.1.0-alpha.0 [release-1.0 v1.0.0] v1.1.0-alpha.1", want: "v1.0.0..v1.1.0-alpha.1"},
		{name: "a real alpha.0", sketch: "v1.0.0 v1.1.0-alpha.0 v1.1.0-alpha.1", want: "v1.1.0-alpha.0..v1.1.0-alpha.1"},

		{name: "a prefix in the release", sketch: modules, release: "api/v1.1.0", want: "api/v1.0.0..api/v1.1.0"},
		{name: "a prefix in the range", sketch: modules, span: "api/v1.1.0", want: "api/v1.0.0..api/v1.1.0"},
		{name: "a prefix in the config's release", sketch: modules, settings: versions.Settings{Release: "api/v1.2.0"}, want: "api/v1.1.0..api/v1.2.0"},
		{name: "a prefix in the config", sketch: modules, settings: versions.Settings{Prefix: "api/v"}, release: "v1.2.0", want: "api/v1.1.0..api/v1.2.0"},
		{name: "the root beside prefixes", sketch: modules, want: "v1.1.0..-"},
		{name: "only prefixes", sketch: "a-1.0.0 b/v2.0.0 a-1.1.0 .", want: `start with "a-", "b/v"`},
		{name: "the first beside prefixes", sketch: "a-1.0.0 .", release: "v0.1.0", want: "-..v0.1.0", doubt: `start with "a-"`},
		{name: "a number of gates, with no setting", sketch: "v0.35.0 v0.36.0 .", release: "1.36", want: "v0.35.0..v0.36.0"},
		{name: "the first major release", sketch: "v0.35.0 .", release: "1.0", want: "v0.35.0..v1.0.0"},
		{name: "a release below the others", sketch: "v1.4.0 v1.5.0 .", release: "v1.3.0", want: "v1.5.0..v1.3.0", doubt: "lower than v1.5.0"},
		{name: "two numbers for each first release", sketch: "v26.04 v26.10 v26.10.1 v27.04 .", release: "v27.04", want: "v26.10.1..v27.04"},
		{name: "two numbers by a slip", sketch: "v1.0.0 v1.7 .", want: "v1.0.0..-"},
		{name: "no tags", sketch: ". nightly", want: "-..-"},
		{name: "a release as the gates number it", sketch: "v0.30.0 .", settings: versions.Settings{GateMajor: new(uint(1))}, release: "1.31", want: "v0.30.0..v0.31.0"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			scheme := versions.NewScheme(draw(t, tt.sketch)).With(tt.settings)
			r, err := scheme.Resolve(versions.Query{Range: tt.span, Release: tt.release, Cumulative: tt.cumulative})
			got := ends(r.Previous, r.Version)
			if got != tt.want && (err == nil || !strings.Contains(err.Error(), tt.want)) {
				t.Errorf("got %s and the error %v, want %s", got, err, tt.want)
			}
			if !strings.Contains(fmt.Sprint(r.Doubt), cmp.Or(tt.doubt, "<nil>")) {
				t.Errorf("got the doubt %v, want %q", r.Doubt, tt.doubt)
			}
		})
	}
}

func TestASubtreeThatBothBranchesMergeMovesNoStart(t *testing.T) {
	var b testrepo.Builder
	first := b.Commit("Start", nil)
	b.Tag("v1.0.0", first)
	subtree := b.Commit("Shared tools", nil)
	b.Tag("v1.0.1", b.Commit("Update the tools", nil, first, subtree))
	b.Tag("v1.1.0", b.Commit("Update the tools too", nil, first, subtree))
	r, err := versions.NewScheme(b.Build(t)).Resolve(versions.Query{})
	if got := ends(r.Previous, r.Version); err != nil || got != "v1.0.0..v1.1.0" {
		t.Errorf("got %s and the error %v", got, err)
	}
}
