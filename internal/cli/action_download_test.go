package cli

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

const (
	releasesPath = "/gatelog/gatelog/releases/download/"
	linuxArchive = "gatelog_v1.2.3_linux_amd64.tar.gz"
)

// releaseSite is gatelog's repository and its release v1.2.3, as files to serve.
// Each program in it only says which one it is.
type releaseSite struct {
	*shell
	released, later string
}

func newReleaseSite(t *testing.T, env []string) releaseSite {
	source := &shell{t: t, dir: t.TempDir(), env: env}
	site := releaseSite{shell: &shell{t: t, dir: t.TempDir(), env: env}}
	source.run("git", "init", "-q")
	site.write(releasesPath+"v1.2.3/checksums.txt", "")
	sums := ""
	for _, platform := range []string{"linux_amd64.tar.gz", "darwin_arm64.tar.gz", "windows_amd64.zip"} {
		for _, program := range []string{"gatelog", "gatelog.exe"} {
			source.write(program, "#!/bin/sh\necho release for "+platform+"\n")
			source.run("git", "add", "--chmod=+x", program)
		}
		source.run("git", "commit", "-q", "-m", "Build "+platform)
		name := "gatelog_v1.2.3_" + platform
		archive := filepath.Join(site.dir, releasesPath, "v1.2.3", name)
		source.run("git", "archive", "-o", archive, "HEAD")
		content, err := os.ReadFile(archive)
		if err != nil {
			t.Fatal(err)
		}
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(content), name)
	}
	site.write(releasesPath+"v1.2.3/checksums.txt", sums)
	site.released, site.later = source.run("git", "rev-parse", "HEAD~"), source.run("git", "rev-parse", "HEAD")
	for _, tag := range []string{"v1", "v1.2.3-rc.1", "v1.2.3"} {
		source.run("git", "tag", "-a", "-m", tag, tag, site.released)
	}
	site.run("git", "clone", "-q", "--bare", source.dir, "repository")
	site.run("git", "-C", "repository", "update-server-info")
	return site
}

// serve returns the address of the site. A file in replies has that text instead, or a status if it is a number.
func (s releaseSite) serve(t *testing.T, replies map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Errorf("%s was sent a token", r.URL)
		}
		reply, replaced := replies[filepath.Base(r.URL.Path)]
		switch {
		case reply == "403":
			w.WriteHeader(http.StatusForbidden)
		case replaced:
			fmt.Fprint(w, reply)
		case strings.HasPrefix(r.URL.Path, releasesPath):
			http.ServeFile(w, r, filepath.Join(s.dir, r.URL.Path))
		default:
			http.ServeFile(w, r, filepath.Join(s.dir, "repository", strings.TrimPrefix(r.URL.Path, "/gatelog/gatelog")))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestActionStartsFromARelease(t *testing.T) {
	needPrograms(t, "curl", "tar", "unzip", "awk")
	r := newRunner(t)
	site := newReleaseSite(t, r.env)
	api := fakegithub.Start(fakegithub.Options{})
	defer api.Close()
	// These are another composite Action's, which uses this one.
	r.context["github.action_repository"], r.context["github.action_ref"] = "example/outer", "v9.9.9"
	const signIn = "<!DOCTYPE html><title>Sign in</title>"
	downloaded := []string{`\A0\n`, "release for linux_amd64", "!Building"}
	built := []string{`\A0\n`, "Building gatelog from source", "^gatelog: .*(warning|finding)", "!release for"}
	stopped := []string{`\A1\n`, "^::error::", "!release for", "!Building", "!^gatelog:"}
	for _, tt := range []struct {
		name, ref, system string
		replies           map[string]string
		mirror            bool
		want              []string
	}{
		{name: "a release", ref: "v1.2.3", want: downloaded},
		{name: "its commit", ref: site.released, want: downloaded},
		{name: "a tag that follows it", ref: "v1", want: downloaded},
		{name: "a mirror", ref: "v1.2.3", mirror: true, want: downloaded},
		{name: "a commit at the mirror", ref: site.released, mirror: true, want: downloaded},
		{name: "macOS", ref: "v1.2.3", system: "macOS ARM64", want: []string{"release for darwin_arm64"}},
		{name: "Windows", ref: "v1.2.3", system: "Windows X64", want: []string{"Downloaded gatelog v1.2.3"}},

		{name: "a wrong sum", ref: "v1.2.3", replies: map[string]string{linuxArchive: "changed"}, want: append(stopped, "SHA-256")},
		{name: "no sum", ref: "v1.2.3", replies: map[string]string{"checksums.txt": ""}, want: append(stopped, "SHA-256")},
		{name: "a refusal", ref: "v1.2.3", replies: map[string]string{"checksums.txt": "403"}, want: append(stopped, "403")},

		{name: "a branch", ref: "topic/v1.2.3", want: built},
		{name: "a private host", ref: "v1.2.3", replies: map[string]string{"checksums.txt": signIn, linuxArchive: signIn}, want: append(built, "sign-in", "!SHA-256")},
		{name: "another commit", ref: site.later, want: built},
		{name: "a release with no files yet", ref: "v1.2.4", want: built},
		{name: "a system with no archive", ref: "v1.2.3", system: "Linux ARM", want: built},
	} {
		t.Run(tt.name, func(t *testing.T) {
			server, inputs := site.serve(t, tt.replies), map[string]string{"command": "lint", "fail-on": "never"}
			if tt.mirror {
				server, inputs["download-url"] = api.URL, server+releasesPath
			}
			system := append(strings.Fields(tt.system), "Linux", "X64")
			env := append(slices.Clone(r.env), "GITHUB_SERVER_URL="+server, "RUNNER_OS="+system[0], "RUNNER_ARCH="+system[1], "RUNNER_TEMP="+t.TempDir())
			env = append(env, "GITHUB_ACTION_PATH="+actionAt(t, tt.ref))
			result := r.runAction(&shell{t: t, dir: r.dir, env: env}, api, "push", "{}", inputs)
			expect(t, fmt.Sprint(result.status, "\n", result.log), tt.want...)
		})
	}
}

// actionAt returns where a runner would keep this source, as the Action at a ref.
func actionAt(t *testing.T, ref string) string {
	root, _ := filepath.Abs(projectRoot)
	link := filepath.Join(t.TempDir(), "_actions", "gatelog", "gatelog", ref)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(root, link)); err != nil {
		t.Skip(err)
	}
	return link
}

func TestActionBringsItsOwnGoWhereThereIsNone(t *testing.T) {
	programs := []string{"bash", "sh", "mkdir", "awk", "curl", "tar", "gzip", "cat", "cut", "sha256sum", "chmod"}
	needPrograms(t, programs...)
	r := newRunner(t)
	path := t.TempDir()
	for _, name := range programs {
		program, _ := exec.LookPath(name)
		if err := os.Symlink(program, filepath.Join(path, name)); err != nil {
			t.Skip(err)
		}
	}
	// This Go makes a gatelog that only says so.
	site := &shell{t: t, dir: t.TempDir(), env: r.env}
	site.write("go/bin/go", "#!/bin/sh\nprintf '#!/bin/sh\\necho built here\\n' >gatelog\nchmod +x gatelog\n")
	site.run("chmod", "+x", "go/bin/go")
	site.run("tar", "-czf", "go.tar.gz", "go")
	archive, _ := os.ReadFile(filepath.Join(site.dir, "go.tar.gz"))
	api := fakegithub.Start(fakegithub.Options{})
	defer api.Close()
	for sum, want := range map[string][]string{
		fmt.Sprintf("%x", sha256.Sum256(archive)): {`\A0\n`, "^built here$"},
		"damaged": {`\A1\n`, "^::error::.*Run actions/setup-go first", "!built here"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, ".linux-amd64.tar.gz") {
				_, _ = w.Write(archive)
				return
			}
			fmt.Fprint(w, sum)
		}))
		env := append(slices.Clone(r.env), "PATH="+path, "GO_DOWNLOAD_BASE_URL="+server.URL, "RUNNER_ARCH=X64", "RUNNER_TEMP="+t.TempDir())
		result := r.runAction(&shell{t: t, dir: r.dir, env: env}, api, "push", "{}", nil)
		expect(t, fmt.Sprint(result.status, "\n", result.log), want...)
		server.Close()
	}
}
