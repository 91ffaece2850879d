// Package testrepo builds real git repositories for tests, quickly.
package testrepo

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/git"
)

// Files gives paths their content.
type Files map[string]string

// Deleted is the content of a file that a commit deletes.
const Deleted = "\x00deleted"

// Mark stands for a commit until the repository is built. Zero is none.
type Mark int

// Builder describes a history. Each commit is a second later than the last.
type Builder struct {
	// Clock is the time of the last commit.
	Clock  int64
	stream bytes.Buffer
	last   Mark
	ids    map[Mark]string
}

// Commit adds a commit that changes files in its first parent's tree.
func (b *Builder) Commit(message string, files Files, parents ...Mark) Mark {
	b.last++
	b.Clock++
	fmt.Fprintf(&b.stream, "reset refs/heads/main\ncommit refs/heads/main\nmark :%d\ncommitter dev-a <dev-a@example.com> %d +0000\ndata %d\n%s\n",
		b.last, 1_700_000_000+b.Clock, len(message), message)
	for i, parent := range parents {
		command := "merge"
		if i == 0 {
			command = "from"
		}
		fmt.Fprintf(&b.stream, "%s :%d\n", command, parent)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if files[name] == Deleted {
			fmt.Fprintf(&b.stream, "D %s\n", name)
			continue
		}
		fmt.Fprintf(&b.stream, "M 100644 inline %s\ndata %d\n%s\n", name, len(files[name]), files[name])
	}
	return b.last
}

// Tag names a commit.
func (b *Builder) Tag(name string, commit Mark) {
	fmt.Fprintf(&b.stream, "reset refs/tags/%s\nfrom :%d\n", name, commit)
}

// Build writes the history, with the last commit as main, and opens it.
func (b *Builder) Build(t testing.TB) *git.Repo {
	t.Helper()
	dir := t.TempDir()
	Git(t, dir, "init", "-q", "-b", "main", "--template=")
	pipe(t, dir, b.stream.Bytes(), "fast-import", "--quiet", "--export-marks=.git/marks")
	marks, err := os.ReadFile(filepath.Join(dir, ".git", "marks"))
	if err != nil {
		t.Fatal(err)
	}
	b.ids = map[Mark]string{}
	for line := range strings.Lines(string(marks)) {
		var mark Mark
		var id string
		if _, err := fmt.Sscanf(line, ":%d %s", &mark, &id); err != nil {
			t.Fatal(err)
		}
		b.ids[mark] = id
	}
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return repo
}

// ID returns a commit's ID, once the history is built.
func (b *Builder) ID(commit Mark) string { return b.ids[commit] }

// Git runs git in a folder, and returns what it prints.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	return pipe(t, dir, nil, args...)
}

func pipe(t testing.TB, dir string, input []byte, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-C", dir}, args...)...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", args[0], err, out)
	}
	return strings.TrimSpace(string(out))
}
