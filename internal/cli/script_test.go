package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gatelog/gatelog/internal/testutil/golden"
)

const projectRoot = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gatelog": func() { os.Exit(Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, scriptParams(filepath.Join(projectRoot, "testdata", "script")))
}

func scriptParams(dir string) testscript.Params {
	return testscript.Params{
		Dir:           dir,
		UpdateScripts: *golden.Update,
		Setup: func(env *testscript.Env) error {
			root, err := filepath.Abs(projectRoot)
			env.Vars = append(env.Vars, gitEnvironment(env.WorkDir)...)
			env.Values["servers"] = &servers{}
			env.Vars = append(env.Vars, "ROOT="+root, "ESC=\x1b", "GORACE=atexit_sleep_ms=0")
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"sample": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("sh", filepath.Join(ts.Getenv("ROOT"), "testdata", "sample", "build.sh"), args[0]))
			},
			"revision": func(ts *testscript.TestScript, _ bool, args []string) { // revision VARIABLE REF
				ts.Check(ts.Exec("git", "rev-parse", args[1]))
				ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
			},
			"commit":  scriptCommit,
			"replace": scriptReplace,
			"exits":   scriptExits,
			"github":  scriptGitHub,
		},
	}
}

// gitEnvironment keeps the user's git config out, and GitHub out of reach.
func gitEnvironment(home string) []string {
	return []string{
		"HOME=" + filepath.Join(home, ".home"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(home),
		"GIT_AUTHOR_NAME=dev-a", "GIT_AUTHOR_EMAIL=dev-a@example.com", "GIT_AUTHOR_DATE=2026-01-06T12:00:00Z",
		"GIT_COMMITTER_NAME=dev-a", "GIT_COMMITTER_EMAIL=dev-a@example.com", "GIT_COMMITTER_DATE=2026-01-06T12:00:00Z",
		"GITHUB_API_URL=no-server-in-this-test",
	}
}

// commit MESSAGE [TAG] commits everything in the current folder, which becomes a repository if need be.
func scriptCommit(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", strings.ReplaceAll(args[0], `\n`, "\n")))
	if len(args) > 1 {
		ts.Check(ts.Exec("git", "tag", args[1]))
	}
}

// replace FILE OLD NEW changes text that must be there.
func scriptReplace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t").Replace
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, unescape(args[1])) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, unescape(args[1]), unescape(args[2]))), 0o644))
}

// exits STATUS PROGRAM... is exec with an exact exit status.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range allCommands() {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
	}
}
