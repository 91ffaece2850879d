package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

// step is one of a workflow, or of the Action.
type step struct {
	ID, If, Uses, Run string
	With, Env         map[string]string
}

type compositeAction struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

// runner plays GitHub's part for one repository with one open pull request, #50.
type runner struct {
	*shell
	action             compositeAction
	origin, temp       string
	base, head, merged string
	// context holds what expressions such as "github.action_ref" stand for.
	context map[string]string
}

const hostile = "::error::pwned\n##[error]pwned <img src=x> <!-- gatelog:pr \x1b[2J $(touch pwned)"

func newRunner(t *testing.T) *runner {
	needPrograms(t, "bash")
	r := &runner{shell: newSample(t), temp: t.TempDir(), context: map[string]string{"github.token": "job-token-value"}}
	root, _ := filepath.Abs(projectRoot)
	text, err := os.ReadFile(filepath.Join(root, "action.yml"))
	if err := cmp.Or(err, yaml.Unmarshal(text, &r.action)); err != nil {
		t.Fatal(err)
	}
	r.origin, r.base = r.dir, r.run("git", "rev-parse", "HEAD")

	// It adds a redundant entry and a gate with no link, and tries to switch both rules off. Its table is wrong too.
	r.run("git", "checkout", "-q", "-b", "topic")
	gates := r.run("cat", "pkg/features/features.go")
	gates = strings.TrimSuffix(gates, "\t},\n}") + "\t\t{Version: version.MustParse(\"1.6\"), Default: true, PreRelease: featuregate.Beta},\n\t},\n" +
		"\t\"Zoom\": {{Version: version.MustParse(\"1.6\"), PreRelease: featuregate.Alpha}},\n}\n"
	r.write("pkg/features/features.go", gates)
	r.write("gates.md", "| Gate | Stage |\n|---|---|\n| Zoom | Beta |\n")
	r.write(".gatelog.yaml", "rules: {redundant-entry: off, missing-kep: off, missing-note: off}\n")
	r.run("git", "add", "-A")
	r.run("git", "commit", "-q", "-m", "Add Zoom")
	r.head = r.run("git", "rev-parse", "HEAD")
	// Meanwhile main moves every line down, which must not move the annotations.
	r.run("git", "checkout", "-q", "main")
	r.write("pkg/features/features.go", "// Package features lists the gates.\n"+r.run("cat", "pkg/features/features.go")+"\n")
	r.run("git", "commit", "-q", "-a", "-m", "Describe the package")
	r.base = r.run("git", "rev-parse", "HEAD")
	r.run("git", "checkout", "-q", "--detach", "main")
	r.run("git", "merge", "-q", "--no-ff", "-m", "Merge "+r.head+" into "+r.base, "topic")
	r.merged = r.run("git", "rev-parse", "HEAD")
	r.run("git", "update-ref", "refs/pull/50/merge", r.merged)

	r.env = append(r.env, "GITHUB_ACTIONS=true", "CI=true", "GITHUB_REPOSITORY="+fakegithub.Repo, "GITHUB_ACTION_PATH="+root, "RUNNER_TEMP="+r.temp, "GOPROXY=off")
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		value, _ := exec.Command("go", "env", name).Output()
		r.env = append(r.env, name+"="+strings.TrimSpace(string(value)))
	}
	return r
}

// job checks out the test merge at depth 1, as actions/checkout does, and runs the Action's own steps.
func (r *runner) job(t *testing.T, server *fakegithub.Server, eventName, event string, inputs map[string]string) stepResult {
	s := &shell{t: t, dir: t.TempDir(), env: slices.Clone(r.env)}
	depth := "0"
	if inputs["command"] == "" {
		depth = "1"
	}
	r.checkOut(s, "pull_request", depth)
	result := r.runAction(s, server, eventName, event, inputs)
	if changes := s.run("git", "status", "--porcelain"); changes != "" {
		t.Errorf("the checkout was changed:\n%s", changes)
	}
	return result
}

func (r *runner) serve(t *testing.T, o fakegithub.Options, body string) (server *fakegithub.Server, event string) {
	server = fakegithub.Start(o, fakegithub.Pull{
		PullRequest: changelog.PullRequest{Number: 50, Body: body, Author: "dev-b", BaseBranch: "main", Unmerged: true}, BaseSHA: r.base, HeadSHA: r.head,
	})
	t.Cleanup(server.Close)
	// The event's description is out of date, as it is in a rerun.
	return server, fmt.Sprintf(`{"pull_request": {"number": 50, "state": "open", "body": "old", "head": {"sha": %q}, "base": {"ref": "main", "sha": %q}}}`, r.head, r.base)
}

func expect(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		pattern, unwanted := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile("(?m)"+pattern).MatchString(text) == unwanted {
			t.Errorf("pattern %q (wanted: %v) in:\n%s", pattern, !unwanted, text)
		}
	}
}

func TestAction(t *testing.T) {
	r := newRunner(t)
	const blank = "```release-note\n\n```"
	findings := []string{
		`^::error file=pkg/features/features.go,line=40,.*title=redundant-entry::.*delete the entry`,
		`^::error file=pkg/features/features.go,line=42,.*title=missing-kep::.*add "// kep: URL"`,
		`^::error title=missing-note::.*write NONE`, "!skipped", "!job-token-value",
	}

	t.Run("same repository", func(t *testing.T) {
		server, event := r.serve(t, fakegithub.Options{}, blank)
		imposter := fakegithub.Post{Body: "<!-- gatelog:pr -->\nNot ours."}
		imposter.User.Login = "dev-c"
		for range 101 {
			server.AddPost(imposter)
		}
		for range 2 {
			result := r.job(t, server, "pull_request", event, map[string]string{"comment": "true"})
			expect(t, fmt.Sprint(result.status, "\n", result.log), append(findings, `\A1$`)...)
			expect(t, result.summary, "3 errors", "`Zoom`: Alpha, off by default")
			expect(t, result.outputs, "^errors=3$", `^entry<<\w+$`)
		}
		if posts := server.Posts(); len(posts) != 102 || posts[100].Body != imposter.Body || !strings.Contains(posts[101].Body, "missing-note") {
			t.Errorf("%d comments, the last being %q", len(posts), posts[len(posts)-1].Body)
		}
	})
	t.Run("fork", func(t *testing.T) {
		server, event := r.serve(t, fakegithub.Options{Lacks: fakegithub.ReadOnly()}, "/kind "+strings.ReplaceAll(hostile, "\n", " ")+"\n```release-note\nAdded `Zoom`.\n"+hostile+"\n```")
		sarif := filepath.Join(t.TempDir(), "a b $(touch pwned).sarif")
		result := r.job(t, server, "pull_request", event, map[string]string{"comment": "true", "fail-on": "never", "sarif-file": sarif})
		expect(t, fmt.Sprint(result.status, "\n", result.log), `\A0$`, "could not comment", "title=redundant-entry", `!^\s*::error::`, `!##\[`, "!\x1b")
		expect(t, result.summary, "&lt;img", "!<img", "!<!--", "!\x1b")
		if text, err := os.ReadFile(sarif); err != nil || !json.Valid(text) {
			t.Errorf("no SARIF: %v", err)
		}
		// Code scanning takes the lines of the merge, and annotations those of the author's commit.
		expect(t, r.run("cat", sarif), `"startLine": 41`, `!"startLine": 40`)
		expect(t, result.log, "line=40,")
	})
	t.Run("merge queue", func(t *testing.T) {
		server, _ := r.serve(t, fakegithub.Options{}, blank)
		event := fmt.Sprintf(`{"merge_group": {"head_ref": "refs/heads/gh-readonly-queue/main/pr-50-%s", "head_sha": %q, "base_ref": "refs/heads/main", "base_sha": %[1]q}}`, r.base, r.merged)
		result := r.job(t, server, "merge_group", event, map[string]string{"comment": "true"})
		expect(t, fmt.Sprint(result.status, len(server.Posts()), "\n", result.log), `\A1 0$`, "line=41,.*title=redundant-entry", "title=missing-kep", "title=missing-note", "file=gates.md,line=3,.*title=stale-table", "!skipped")
	})
	t.Run("lint and changelog", func(t *testing.T) {
		server, event := r.serve(t, fakegithub.Options{}, blank)
		expect(t, r.job(t, server, "push", event, map[string]string{"command": "lint", "base": "v1.5.0"}).log, "title=missing-owner::Zoom")
		for number := 41; number <= 46; number++ {
			server.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{Number: number, Body: "```release-note\nA change.\n```"}})
		}
		result := r.job(t, server, "push", event, map[string]string{"command": "changelog", "range": "v1.4.0..v1.5.0"})
		expect(t, r.run("cat", strings.TrimPrefix(result.outputs, "changelog-file=")), "^# v1.5.0$", `A change\. \(#41, .*#46`)
	})
}
