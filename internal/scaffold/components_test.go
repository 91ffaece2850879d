package scaffold_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/scaffold"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func TestInitProposesComponents(t *testing.T) {
	for _, tt := range []struct{ name, commits, files, want string }{
		{"plain tags", "v1.0.0", "api/go.mod", ""},
		{"a module", "v1.0.0 api/v0.1.0", "api/go.mod", "api in api as api/v;"},
		{"a module that is tagged along", "v1.0.0,api/v1.0.0", "api/go.mod", ""},
		{"one that only happens to be", "v1.0.0,api/v0.1.0", "api/go.mod", "api in api as api/v;"},
		{"one that always is", "v1.0.0,api/v0.1.0 v1.1.0,api/v0.2.0 v1.2.0,api/v0.3.0", "api/go.mod", ""},
		{"one that is no longer released", "api/v0.1.0 years-later", "api/go.mod", ""},
		{"two spellings", "app-1.0.0 app-1.1.0,app/v1.1.0", "app/go.mod", "app in app as app-;"},
		{"a package deeper down", "web@1.0.0", "docs/web/index.md packages/web/package.json", "web in packages/web as web@;"},
		{"the only chart", "v1.0.0 helm-chart-0.1.0", "deploy/widgets/Chart.yaml", "helm-chart in deploy/widgets as helm-chart-;"},
		{"one prefix for the whole", "widgets-1.0.0", "cmd/widgets/main.go vendor/widgets/go.mod", "all as widgets-"},
		{"a prefix beside plain tags", "v1.0.0 nightly-1.0.0", "main.go", ""},
	} {
		var history testrepo.Builder
		files := testrepo.Files{}
		for name := range strings.FieldsSeq(tt.files) {
			files[name] = ""
		}
		tip := history.Commit("Start", files)
		for tags := range strings.FieldsSeq(tt.commits) {
			if tags == "years-later" {
				history.Clock += 4 * 365 * 24 * 60 * 60
			}
			tip = history.Commit("Work", nil, tip)
			for tag := range strings.SplitSeq(tags, ",") {
				history.Tag(tag, tip)
			}
		}
		p := testproject.Build(t, &history)
		if _, err := scaffold.Init(t.Context(), p.Project, scaffold.Request{Pulls: pulls.Options{From: pulls.FromCommits}}); err != nil {
			t.Fatal(err)
		}
		written := testproject.Open(t, p.Folder.Root).Config
		got := ""
		for _, name := range written.ComponentNames() {
			got += fmt.Sprintf("%s in %s as %s;", name, written.Components[name].Path, written.Components[name].TagPrefix)
		}
		if written.Tags.Prefix != "" {
			got += "all as " + written.Tags.Prefix
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}
