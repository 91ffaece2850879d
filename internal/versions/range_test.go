package versions_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
	"github.com/gatelog/gatelog/internal/versions"
)

func TestResolveRange(t *testing.T) {
	var history testrepo.Builder
	first := history.Commit("Start", nil)
	history.Tag("v1.0.0", first)
	history.Tag("v1.0.1", history.Commit("A fix on the release branch", nil, first))
	second := history.Commit("Work", nil, first)
	history.Tag("v1.1.0", second)
	history.Commit("More work", nil, second)
	root := history.Build(t).Root

	for _, tt := range []struct{ argument, release, want, warning string }{
		{argument: "v1.1.0", want: "v1.0.0..v1.1.0"},
		{argument: "v1.0.1", want: "v1.0.0..v1.0.1"},
		{argument: "v1.0.0", want: "the first commit..v1.0.0"},
		{release: "1.1", want: "v1.0.0..v1.1.0"},
		{release: "1.2", want: "v1.1.0..v1.2.0"},
		{release: "v1.1.1", want: "v1.1.0..v1.1.1"},
		{release: "v1.0.2", want: "v1.0.1..v1.0.2", warning: "a branch that lacks v1.0.1"},
		{argument: "v1.1.0..v1.0.0", want: "v1.1.0..v1.0.0", warning: "are its ends swapped?"},
		{argument: "v1.1.0..v1.1.0", want: "v1.1.0..v1.1.0"},
		{argument: "v1.0.0...v1.1.0", want: "has three dots"},
		{release: "soon", want: `"soon" is not a release`},
	} {
		p := testproject.Open(t, root)
		span, err := versions.ResolveRange(p.Project, tt.argument, tt.release)
		got := span.String()
		if err != nil {
			got = err.Error()
		}
		_, warning, _ := strings.Cut(p.Logged(), "warning: ")
		if !strings.Contains(got, tt.want) || !strings.Contains(warning, tt.warning) || tt.warning == "" && warning != "" {
			t.Errorf("%+v: got %q, with the warning %q", tt, got, warning)
		}
	}
}
