package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

const fromCommits = "changelog: {source: commits}\n"

// fixes returns a repository with so many releases after v1.0.0, each of so many fixes. The first commit has some files.
func fixes(b *testing.B, releases, perRelease int, files testrepo.Files) string {
	var history testrepo.Builder
	tip := history.Commit("Start", files)
	history.Tag("v1.0.0", tip)
	for number := 1; number <= releases*perRelease; number++ {
		tip = history.Commit(fmt.Sprintf("fix: mend fault %d (#%[1]d)", number), nil, tip)
		if number%perRelease == 0 {
			history.Tag(fmt.Sprintf("v1.%d.0", number/perRelease), tip)
		}
	}
	dir := history.Build(b).Root
	testrepo.Git(b, dir, "reset", "-q", "--hard")
	return dir
}

func writeWholeHistory(b *testing.B, releases int) work {
	dir := fixes(b, releases, 5, testrepo.Files{".gatelog.yaml": fromCommits})
	return work{dir: dir, args: []string{"changelog", "--all", "--write"}, writes: true}
}

func printWholeHistory(b *testing.B, releases int) work {
	dir := fixes(b, releases, 5, testrepo.Files{".gatelog.yaml": fromCommits})
	return work{dir: dir, args: []string{"changelog", "--all"}}
}

// readFragments adds so many fragments, one in each commit. The release then deletes them all.
func readFragments(b *testing.B, fragments int) work {
	var history testrepo.Builder
	tip := history.Commit("Start", testrepo.Files{".gatelog.yaml": fromCommits})
	history.Tag("v1.0.0", tip)
	deleted := testrepo.Files{}
	for number := 1; number <= fragments; number++ {
		name := fmt.Sprintf(".chloggen/change-%d.yaml", number)
		text := fmt.Sprintf("change_type: bug_fix\ncomponent: api\nnote: Mend fault %d\nissues: [%[1]d]\n", number)
		tip = history.Commit(fmt.Sprintf("Change (#%d)", number), testrepo.Files{name: text}, tip)
		deleted[name] = testrepo.Deleted
	}
	history.Tag("v1.1.0", history.Commit("Release v1.1.0", deleted, tip))
	return work{dir: history.Build(b).Root, args: []string{"changelog"}}
}

// mergeEdits writes a release again whose entries people have edited: every tenth is reworded, and every tenth deleted.
func mergeEdits(b *testing.B, entries int) work {
	w := work{dir: fixes(b, 1, entries, testrepo.Files{".gatelog.yaml": fromCommits}), args: []string{"changelog", "--write"}}
	w.run(b)
	path := filepath.Join(w.dir, "CHANGELOG.md")
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	var edited strings.Builder
	for line := range strings.Lines(string(text)) {
		switch {
		case strings.Contains(line, "3 (#"):
			edited.WriteString("- Something else is better now.\n")
		case !strings.Contains(line, "7 (#"):
			edited.WriteString(strings.Replace(line, "5 (#", "5, at last (#", 1))
		}
	}
	if err := os.WriteFile(path, []byte(edited.String()), 0o644); err != nil {
		b.Fatal(err)
	}
	return w
}

// learnForm has init learn from a changelog of three releases, each with so many entries.
func learnForm(b *testing.B, entries int) work {
	const releases = 3
	var published strings.Builder
	for release := releases; release > 0; release-- {
		fmt.Fprintf(&published, "## Release 1.%d.0\n\n### Mended\n\n", release)
		for i := 1; i <= entries; i++ {
			fmt.Fprintf(&published, "* [#%d] mend fault %[1]d\n", (release-1)*entries+i)
		}
		published.WriteString("\n")
	}
	dir := fixes(b, releases, entries, testrepo.Files{"CHANGELOG.md": published.String()})
	return work{dir: dir, args: []string{"init", "--source", "commits"}, writes: true}
}
