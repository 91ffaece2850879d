package versions_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/versions"
)

func TestReleases(t *testing.T) {
	const sketch = "v8.0.0 v1.0.0 [release-1.0 v1.0.1] v1.1.0-devel v1.1.0-rc.0 v1.1.0,api/v4.0.0 v1.2.0-rc.0 ."
	scheme := versions.NewScheme(draw(t, sketch))
	for _, tt := range []struct {
		query       versions.Query
		prereleases bool
		want        string
	}{
		{want: "v1.2.0-rc.0 v1.1.0 v1.0.1 v1.0.0; strays: v8.0.0"},
		{prereleases: true, want: "v1.2.0-rc.0 v1.1.0 v1.1.0-rc.0 v1.0.1 v1.0.0; strays: v8.0.0"},
		{query: versions.Query{Range: "v1.0.0..v1.1.0"}, want: "v1.1.0 v1.0.1; strays: "},
		{query: versions.Query{Range: "v1.0.1"}, want: "v1.0.1 v1.0.0; strays: "},
		{query: versions.Query{Range: "api/v4.0.0"}, want: "api/v4.0.0; strays: "},
		{query: versions.Query{Range: "v1.1.0..", Release: "v1.2.0"}, want: "v1.2.0 v1.2.0-rc.0; strays: v8.0.0"},
		{query: versions.Query{Range: "main"}, want: "main is not the tag of a release"},
	} {
		releases, err := scheme.Releases(tt.query, tt.prereleases)
		got := strings.Join(releases.Names, " ") + "; strays: " + strings.Join(releases.Strays, " ")
		if got != tt.want && (err == nil || !strings.Contains(err.Error(), tt.want)) {
			t.Errorf("%+v: got %q and the error %v, want %q", tt.query, got, err, tt.want)
		}
	}
}
