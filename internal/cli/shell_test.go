package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// shell runs programs in a folder, as a user with no settings of their own.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func newShell(t *testing.T) *shell {
	dir := t.TempDir()
	return &shell{t: t, dir: dir, env: append(gitEnvironment(dir), "PATH="+os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0")}
}

// newSample returns a shell in a fresh copy of the sample project.
func newSample(t *testing.T) *shell {
	script, err := filepath.Abs(filepath.Join(projectRoot, "testdata", "sample", "build.sh"))
	if err != nil {
		t.Fatal(err)
	}
	s := newShell(t)
	s.run("sh", script, ".")
	return s
}

func (s *shell) try(name string, args ...string) (stdout, stderr string, status int) {
	cmd := exec.Command(name, args...)
	var out, errs strings.Builder
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, s.env, &out, &errs
	err := cmd.Run()
	if cmd.ProcessState == nil { // it never started
		s.t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func (s *shell) run(name string, args ...string) string {
	s.t.Helper()
	stdout, stderr, status := s.try(name, args...)
	if status != 0 {
		s.t.Fatalf("%s %q: status %d\n%s%s", name, args, status, stdout, stderr)
	}
	return strings.TrimSpace(stdout)
}

func (s *shell) write(name, text string) {
	if err := textfile.Write(filepath.Join(s.dir, name), []byte(text)); err != nil {
		s.t.Fatal(err)
	}
}
