package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func TestTreeIsAFileSystem(t *testing.T) {
	var b testrepo.Builder
	commit := b.Commit("Start", testrepo.Files{"a.go": "a", "a/b c.go": "b", "a.b/é.go": ""})
	if err := fstest.TestFS(b.Build(t).Tree(b.ID(commit)), "a.go", "a/b c.go", "a.b/é.go"); err != nil {
		t.Error(err)
	}
}

func TestTreesReadAlikeUnlessWhatWasReadDiffers(t *testing.T) {
	tests := map[string]struct {
		change testrepo.Files
		alike  bool
	}{
		"another folder":                  {testrepo.Files{"docs/a.md": "b"}, true},
		"beside a file that was read":     {testrepo.Files{"pkg/other.go": "b"}, true},
		"within a folder that was tested": {testrepo.Files{"vendor/b.go": "b"}, true},
		"a file that was read":            {testrepo.Files{"pkg/read.go": "b"}, false},
		"that file deleted":               {testrepo.Files{"pkg/read.go": testrepo.Deleted}, false},
		"a folder that was listed":        {testrepo.Files{"pkg/listed/b.go": "b"}, false},
		"a file that was missing":         {testrepo.Files{"go.mod": "b"}, false},
		"a tested folder that is a file":  {testrepo.Files{"vendor": "b"}, false},
	}
	for name, tt := range tests {
		var b testrepo.Builder
		first := b.Commit("Start", testrepo.Files{"pkg/read.go": "a", "pkg/listed/a.go": "a", "vendor/a.go": "a"})
		second := b.Commit("Change", tt.change, first)
		repo := b.Build(t)
		tree := repo.Tree(b.ID(first))
		_, readErr := fs.ReadFile(tree, "pkg/read.go")
		_, listErr := fs.ReadDir(tree, "pkg/listed")
		_, statErr := fs.Stat(tree, "vendor")
		if _, err := fs.Stat(tree, "go.mod"); err == nil || errors.Join(readErr, listErr, statErr) != nil {
			t.Fatal(err, readErr, listErr, statErr)
		}
		if got := tree.ReadsLike(repo.Tree(b.ID(second))); got != tt.alike {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestLogGoesByAncestryWhenClocksAreWrong(t *testing.T) {
	b := testrepo.Builder{Clock: 1000}
	shared := b.Commit("Shared", nil, b.Commit("Start", nil))
	b.Clock = 0
	from := shared
	for range 20 {
		from = b.Commit("Dated before its parent", nil, from)
	}
	to := b.Commit("In range", nil, shared)
	commits, err := b.Build(t).Log(b.ID(from), b.ID(to))
	if err != nil || len(commits) != 1 || commits[0].Subject() != "In range" {
		t.Errorf("got %v, %v", commits, err)
	}
}

// The range starts in two places, and only one of them lies below the commit that git lists wrongly.
func TestLogLooksBelowEveryStartOfTheRange(t *testing.T) {
	for _, salt := range []string{"a", "b", "c", "d"} { // the IDs must sort both ways
		b := testrepo.Builder{Clock: 1000}
		root := b.Commit(salt, nil)
		shared := b.Commit("Shared", nil, root)
		b.Clock = 0
		from := shared
		for range 20 {
			from = b.Commit("Dated before its parent", nil, from)
		}
		b.Clock = 2000
		from = b.Commit("Merge the root again", nil, from, root)
		to := b.Commit("Merge", nil, b.Commit("One", nil, shared), b.Commit("Two", nil, from))
		commits, err := b.Build(t).Log(b.ID(from), b.ID(to))
		if err != nil || len(commits) != 3 {
			t.Errorf("got %v, %v", commits, err)
		}
	}
}

// A long run of commits with early dates is what makes git stop too soon.
func TestLogGoesByAncestryInAnyHistory(t *testing.T) {
	property.Check(t, 40, func(r *rapid.T) {
		var b testrepo.Builder
		var tips []testrepo.Mark
		reaches := map[testrepo.Mark]map[testrepo.Mark]bool{}
		for range rapid.IntRange(4, 10).Draw(r, "runs") {
			var parents []testrepo.Mark
			if tips != nil {
				parents = rapid.SliceOfNDistinct(rapid.SampledFrom(tips), 0, min(2, len(tips)), rapid.ID).Draw(r, "parents")
			}
			b.Clock = 1000 * rapid.Int64Range(0, 5).Draw(r, "clock")
			for range rapid.SampledFrom([]int{1, 8}).Draw(r, "length") {
				commit := b.Commit(fmt.Sprint(len(reaches)), nil, parents...)
				reaches[commit] = map[testrepo.Mark]bool{commit: true}
				for _, parent := range parents {
					maps.Copy(reaches[commit], reaches[parent])
				}
				parents = []testrepo.Mark{commit}
			}
			tips = append(tips, parents[0])
		}
		repo := b.Build(t)
		defer repo.Close()
		for _, from := range tips {
			to := tips[len(tips)-1]
			var got, want []string
			for commit := range reaches[to] {
				if !reaches[from][commit] {
					want = append(want, b.ID(commit))
				}
			}
			commits, err := repo.Log(b.ID(from), b.ID(to))
			for _, commit := range commits {
				got = append(got, commit.ID)
			}
			slices.Sort(got)
			slices.Sort(want)
			if err != nil || !slices.Equal(got, want) {
				r.Fatalf("%d..%d has %d commits, and should have %d: %v", from, to, len(got), len(want), err)
			}
		}
	})
}

func TestResolveTakesOneWholeName(t *testing.T) {
	var b testrepo.Builder
	first := b.Commit("Start", testrepo.Files{"a^{commit}": "a"})
	b.Tag("v1.0.0", first)
	b.Commit("Work", nil, first)
	repo := b.Build(t)
	for _, wrong := range []string{"main\nv1.0.0", "main\r", "main\x00x", "main x", "a commit 12", "main@{upstream}", "main:a", "main^{tree}", ""} {
		if commit, err := repo.Resolve(wrong); err == nil {
			t.Errorf("%q gave %s", wrong, commit)
		}
		for _, right := range []string{"v1.0.0", "main~1", b.ID(first)[:10], "main^{/Start}"} {
			if commit, err := repo.Resolve(right); commit != b.ID(first) {
				t.Errorf("after %q, %s gave %q, %v", wrong, right, commit, err)
			}
		}
	}
	for name, want := range map[string]bool{"v1.0.0": true, "v1.0.0^0": false, "v1.0": false, "main": false} {
		if repo.HasTag(name) != want {
			t.Errorf("HasTag(%q) is not %v", name, want)
		}
	}
}

func TestTimeIsTheCommitters(t *testing.T) {
	var b testrepo.Builder
	commit := b.Commit("Start\n\ncommitter dev-b <dev-b@example.com> 5 +0000", nil)
	got, err := b.Build(t).Time(b.ID(commit))
	if err != nil || got.Unix() != 1_700_000_001 {
		t.Errorf("got %v, %v", got, err)
	}
}
