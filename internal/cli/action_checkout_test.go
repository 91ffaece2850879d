package cli

import (
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

func TestActionReadsACheckoutThatAnotherUserOwns(t *testing.T) {
	r := newRunner(t)
	server, event := r.serve(t, fakegithub.Options{}, "")
	s := &shell{t: t, dir: t.TempDir(), env: slices.Clone(r.env)}
	r.checkOut(s, "pull_request", "0")
	// The job has a setting of its own in the same variables.
	s.env = append(s.env, "GIT_TEST_ASSUME_DIFFERENT_OWNER=1", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.quotePath", "GIT_CONFIG_VALUE_0=false")
	if _, _, status := s.try("git", "status"); status == 0 {
		t.Skip("this git does not ask who owns a repository")
	}
	result := r.runAction(s, server, "push", event, map[string]string{"command": "lint", "base": "v1.5.0", "working-directory": "pkg"})
	expect(t, result.log, "title=missing-owner::Zoom", "!dubious")
}

// privateRemote serves the runner's repository to those who have the job's token.
func (r *runner) privateRemote(t *testing.T) string {
	git, _ := exec.LookPath("git")
	r.run("git", "config", "uploadpack.allowFilter", "true")
	r.run("git", "config", "uploadpack.allowAnySHA1InWant", "true")
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + r.origin, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password != r.context["github.token"] {
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestActionReadsOldFilesOfASparseCheckoutThatKeptNoCredentials(t *testing.T) {
	r := newRunner(t)
	server, event := r.serve(t, fakegithub.Options{}, "")
	remote := r.privateRemote(t)
	s := &shell{t: t, dir: t.TempDir(), env: append(slices.Clone(r.env), "GITHUB_SERVER_URL="+remote)}
	const signIn = "credential.helper=!f() { echo username=a; echo password=job-token-value; }; f"
	s.run("git", "-c", signIn, "clone", "-q", "--filter=blob:none", "--sparse", "--branch=topic", remote+"/.git", ".")
	saved := filepath.Join(t.TempDir(), "saved")
	s.run("git", "config", "credential.helper", "store --file="+saved)
	result := r.runAction(s, server, "push", event, map[string]string{"command": "lint", "base": "v1.5.0"})
	expect(t, result.log, "title=missing-owner::Zoom", "!job-token-value")
	if _, _, status := s.try("grep", "-rq", "job-token-value", saved, ".git/config"); status == 0 {
		t.Error("the token was stored")
	}
}

func TestActionTakesEachPathFromWhereTheManualSays(t *testing.T) {
	r := newRunner(t)
	server, event := r.serve(t, fakegithub.Options{}, "")
	workspace := &shell{t: t, dir: t.TempDir(), env: slices.Clone(r.env)}
	workspace.run("git", "clone", "-q", "--branch=main", r.origin, "code")
	workspace.write("code/.gatelog.yaml", "changelog: {source: commits}\n")
	result := r.runAction(workspace, server, "push", event, map[string]string{
		"command": "changelog", "release": "v1.5.0", "working-directory": "code", "write": "NEWS.md", "output": "notes.md",
	})
	expect(t, fmt.Sprint(result.status, "\n", result.outputs), `\A0$`, "^changelog-file=notes.md$")
	workspace.run("ls", "code/NEWS.md", "notes.md")
}
