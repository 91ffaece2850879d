package git_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// needleSearch looks for Go files that start with "needle", and records each text that it is shown.
func needleSearch(repo *git.Repo, shown *[]string) *git.Search {
	return repo.NewSearch(git.GoFilter{
		SkipsFolder: func(name string) bool { return name == "vendor" },
		ReadsFile:   func(name string) bool { return strings.HasSuffix(name, ".go") },
		Wants: func(text []byte) bool {
			*shown = append(*shown, string(text))
			return bytes.HasPrefix(text, []byte("needle"))
		},
	})
}

func wantFiles(t *testing.T, search *git.Search, commit string, dirs []string, want ...string) {
	t.Helper()
	got, _, err := search.In(commit, dirs)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("below %v: got %q, %v; want %q", dirs, got, err, want)
	}
}

func TestSearchKeepsToItsFilterAndFolders(t *testing.T) {
	var b testrepo.Builder
	commit := b.Commit("Start", testrepo.Files{
		"a.go": "needle", "b.go": "hay", "c.txt": "needle", "pkg/a b/é.go": "needle", "pkg/vendor/d.go": "needle",
		"saved/bom.go": "\ufeffneedle", "saved/wide.go": "\xff\xfen\x00e\x00e\x00d\x00l\x00e\x00", "saved/empty.go": "",
	})
	search := needleSearch(b.Build(t), new([]string))
	wantFiles(t, search, b.ID(commit), nil, "a.go", "pkg/a b/é.go", "saved/bom.go", "saved/wide.go")
	wantFiles(t, search, b.ID(commit), []string{"pkg"}, "pkg/a b/é.go")
	wantFiles(t, search, b.ID(commit), []string{"pkg/vendor"}, "pkg/vendor/d.go")
	wantFiles(t, search, b.ID(commit), []string{"absent", "a.go"})
}

// Files and folders come, go, move and come back, and the commits are searched in any order.
func TestSearchOfManyCommitsEqualsASearchOfEach(t *testing.T) {
	names := rapid.SampledFrom([]string{"a.go", "x/a.go", "x/b.go", "x/y/a.go", "z/a.go", "z/y/a.go", "vendor/a.go"})
	texts := rapid.SampledFrom([]string{"needle", "needle 2", "hay", testrepo.Deleted})
	property.Check(t, 30, func(r *rapid.T) {
		var b testrepo.Builder
		tip := b.Commit("Start", nil)
		tree := testrepo.Files{}
		want := map[testrepo.Mark][]string{}
		for _, change := range rapid.SliceOfN(rapid.MapOf(names, texts), 1, 6).Draw(r, "changes") {
			tip = b.Commit("Change", change, tip)
			maps.Copy(tree, change)
			want[tip] = slices.DeleteFunc(slices.Sorted(maps.Keys(tree)), func(name string) bool {
				return !strings.HasPrefix(tree[name], "needle") || strings.HasPrefix(name, "vendor/")
			})
		}
		repo := b.Build(t)
		defer repo.Close()
		var shown []string
		search := needleSearch(repo, &shown)
		search.ReadAhead([]string{b.ID(tip)}, nil)
		for _, commit := range rapid.Permutation(slices.Sorted(maps.Keys(want))).Draw(r, "order") {
			got, _, err := search.In(b.ID(commit), nil)
			if diff := cmp.Diff(want[commit], got, cmpopts.EquateEmpty()); diff != "" || err != nil {
				r.Fatalf("%v\n%s", err, diff)
			}
		}
		if slices.Sort(shown); len(slices.Compact(slices.Clone(shown))) != len(shown) {
			r.Fatalf("a file was read twice: %q", shown)
		}
	})
}

// Both the requests and the replies are more than a pipe holds.
func TestSearchReadsManyFilesAndAHugeOne(t *testing.T) {
	files := testrepo.Files{"huge.go": strings.Repeat("x", textfile.MaxSize+1), "last.go": "needle"}
	for i := range 3000 {
		files[fmt.Sprintf("d%d/a.go", i)] = fmt.Sprint("hay ", i)
	}
	var b testrepo.Builder
	commit := b.Commit("Start", files)
	wantFiles(t, needleSearch(b.Build(t), new([]string)), b.ID(commit), nil, "last.go")
}

func TestSearchNamesAFewLostFilesAndRefusesMany(t *testing.T) {
	for lost, isRefused := range map[int]bool{20: false, 21: true} {
		files := testrepo.Files{"last.go": "needle"}
		for i := range lost {
			files[fmt.Sprintf("a%d.go", i)] = fmt.Sprint("hay ", i)
		}
		var b testrepo.Builder
		commit := b.Commit("Start", files)
		repo := b.Build(t)
		for i := range lost {
			if err := os.Remove(objectFile(t, repo, fmt.Sprintf("a%d.go", i))); err != nil {
				t.Fatal(err)
			}
		}
		search := needleSearch(repo, new([]string))
		search.ReadAhead([]string{b.ID(commit)}, nil)
		got, _, err := search.In(b.ID(commit), nil)
		if isRefused != (err != nil) || !isRefused && len(got) != lost+1 {
			t.Errorf("with %d lost: got %q, %v", lost, got, err)
		}
	}
}

func TestLostFilesCountAlikeWhateverWasReadBefore(t *testing.T) {
	var b testrepo.Builder
	var commits []testrepo.Mark
	for _, dir := range []string{"a", "b"} {
		files := testrepo.Files{}
		for i := range 15 {
			files[fmt.Sprintf("%s/%d.go", dir, i)] = fmt.Sprint(dir, i)
		}
		commits = append(commits, b.Commit("Add", files, commits...))
	}
	repo := b.Build(t)
	for name := range strings.FieldsSeq(testrepo.Git(t, repo.Root, "ls-tree", "-r", "--name-only", "main")) {
		if err := os.Remove(objectFile(t, repo, name)); err != nil {
			t.Fatal(err)
		}
	}
	search := needleSearch(repo, new([]string))
	if _, _, err := search.In(b.ID(commits[0]), nil); err != nil {
		t.Errorf("with 15 lost: %v", err)
	}
	if _, _, err := search.In(b.ID(commits[1]), nil); err == nil {
		t.Error("30 lost files passed")
	}
}

func TestADamagedObjectIsNamed(t *testing.T) {
	var b testrepo.Builder
	var text strings.Builder
	for i := range 50000 {
		fmt.Fprintln(&text, i*i)
	}
	commit := b.Commit("Start", testrepo.Files{"a.go": text.String()})
	repo := b.Build(t)
	file := objectFile(t, repo, "a.go")
	if err := errors.Join(os.Chmod(file, 0o644), os.Truncate(file, 30000)); err != nil {
		t.Fatal(err)
	}
	files, _, err := needleSearch(repo, new([]string)).In(b.ID(commit), nil)
	if err != nil || !slices.Equal(files, []string{"a.go"}) {
		t.Errorf("got %q, %v", files, err)
	}
	if _, err := fs.ReadFile(repo.Tree(b.ID(commit)), "a.go"); !errors.Is(err, textfile.ErrLost) {
		t.Errorf("got %v", err)
	}
}

// objectFile returns where git keeps a file of the branch main.
func objectFile(t *testing.T, repo *git.Repo, name string) string {
	id := testrepo.Git(t, repo.Root, "rev-parse", "main:"+name)
	return filepath.Join(repo.Root, ".git", "objects", id[:2], id[2:])
}
