package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

const exampleWorkflows = projectRoot + "/docs/examples/workflows/"

type workflow struct {
	Permissions map[string]string
	Concurrency map[string]string
	Jobs        map[string]struct{ Steps []step }
}

func readWorkflow(t *testing.T, name string) workflow {
	var w workflow
	text, err := os.ReadFile(name)
	if err := cmp.Or(err, yaml.Unmarshal(text, &w)); err != nil {
		t.Fatal(err)
	}
	return w
}

// lacks returns the permissions that the workflow's token does not have.
func (w workflow) lacks() []fakegithub.Permission {
	all := []fakegithub.Permission{fakegithub.ReadContents, fakegithub.WriteContents, fakegithub.ReadPulls, fakegithub.WritePulls}
	return slices.DeleteFunc(all, func(p fakegithub.Permission) bool {
		scope, level, _ := strings.Cut(string(p), ": ")
		return w.Permissions[scope] == level || w.Permissions[scope] == "write"
	})
}

// play runs a workflow with no more than its own permissions, and with a gh that prints its arguments.
func (r *runner) play(t *testing.T, w workflow, eventName string) (checkout *shell, server *fakegithub.Server, log string) {
	server, event := r.serve(t, fakegithub.Options{Lacks: w.lacks()}, "")
	for number := 41; number <= 46; number++ {
		server.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{Number: number, Body: "```release-note\nA change.\n```"}})
	}
	tools := &shell{t: t, dir: t.TempDir()}
	tools.write("gh", "#!/bin/sh\necho gh \"$@\" >&2\n")
	tools.run("chmod", "+x", "gh")
	checkout = &shell{t: t, dir: t.TempDir(), env: slices.Clone(r.env)}
	checkout.env = append(checkout.env, "PATH="+tools.dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, job := range w.Jobs {
		for _, step := range job.Steps {
			var result stepResult
			switch action, _, _ := strings.Cut(step.Uses, "@"); action {
			case "actions/checkout":
				r.checkOut(checkout, eventName, step.With["fetch-depth"])
			case "gatelog/gatelog":
				inputs := map[string]string{"fail-on": "never"}
				for name, value := range step.With {
					inputs[name] = expand(value, r.context)
				}
				result = r.runAction(checkout, server, eventName, event, inputs)
			case "":
				result.log, result.status = checkout.runStep(step, r.context)
			}
			log += result.log
			if result.status != 0 {
				t.Fatalf("exit status %d:\n%s", result.status, log)
			}
		}
	}
	return checkout, server, log
}

// checkOut does as actions/checkout, which gets one commit unless the depth is 0.
func (r *runner) checkOut(s *shell, eventName, depth string) {
	ref, extent := "main", []string{"--no-tags", "--depth=1"}
	if eventName == "pull_request" {
		ref = "refs/pull/50/merge"
	}
	if depth == "0" {
		extent = []string{"--tags"}
	}
	s.run("git", "init", "-q")
	s.run("git", "remote", "add", "origin", "file://"+filepath.ToSlash(r.origin))
	s.run("git", slices.Concat([]string{"fetch", "-q"}, extent, []string{"origin", ref})...)
	if ref == "main" {
		s.run("git", "checkout", "-q", "-B", ref, "origin/main")
		return
	}
	s.run("git", "checkout", "-q", "--detach", r.merged)
}

func TestTheManualsWorkflows(t *testing.T) {
	r := newRunner(t)
	r.context["github.ref_name"] = "v1.5.0"
	t.Run("check", func(t *testing.T) {
		w := readWorkflow(t, exampleWorkflows+"check.yaml")
		_, server, log := r.play(t, w, "pull_request")
		expect(t, fmt.Sprint(len(w.Concurrency), len(server.Posts()), "\n", log), `\A0 1$`, "title=missing-note", "!gatelog: warning")
	})
	t.Run("lint", func(t *testing.T) {
		checkout, _, log := r.play(t, readWorkflow(t, exampleWorkflows+"lint.yaml"), "pull_request")
		expect(t, checkout.run("cat", "gatelog.sarif")+log, `"ruleId": "stale-table"`, "!skipped")
	})
	t.Run("draft release", func(t *testing.T) {
		_, server, _ := r.play(t, readWorkflow(t, exampleWorkflows+"draft-release.yaml"), "push")
		if posts := server.Posts(); len(posts) != 1 || !posts[0].Draft || posts[0].Target != r.base {
			t.Errorf("got %+v", posts)
		}
	})
	t.Run("changelog file", func(t *testing.T) {
		_, _, log := r.play(t, readWorkflow(t, exampleWorkflows+"changelog-file.yaml"), "push")
		expect(t, log, "^gh pr create --head changelog-v1.5.0 ")
		expect(t, r.run("git", "show", "changelog-v1.5.0:CHANGELOG.md"), "^# v1.5.0$", `A change\. \(#41`)
	})
}

func TestInitPinsOnlyARelease(t *testing.T) {
	for version, isRelease := range map[string]bool{
		"v1.2.3": true, "v1.2.3-rc.1": true,
		"(devel)": false, "v1.2.3-4-gabcdef0": false, "v1.2.3+dirty": false, "v1.2.4-0.20260106120000-abcdef012345": false,
	} {
		if releasedVersion.MatchString(version) != isRelease {
			t.Errorf("%s: want %v", version, isRelease)
		}
	}
	s := newSample(t)
	_, stderr, _ := s.try("gatelog", "init")
	expect(t, stderr, "the workflow is not pinned")
	expect(t, s.run("cat", ".github/workflows/gatelog.yaml"), "gatelog@main$", "!^concurrency")
	s.write(".github/workflows/gatelog.yaml", "concurrency: {group: a, cancel-in-progress: false}\n")
	expect(t, s.run("gatelog", "init"), "gatelog.yaml; delete its concurrency group")
}

// TestTheManualsQueryOfGH holds the manual to a command that does not stop at 30.
func TestTheManualsQueryOfGH(t *testing.T) {
	manual, err := os.ReadFile(projectRoot + "/docs/changelogs.md")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, string(manual), `gh pr list .*--limit \d{5,}`)
}
