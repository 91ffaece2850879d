package git_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// readRange returns a range's commits, and what each of them did to the folder "notes".
func readRange(t *rapid.T, repo *git.Repo, from, to string) ([]git.Commit, [][]git.FileChange) {
	commits, err := repo.Log(from, to)
	if err != nil {
		t.Fatal(err)
	}
	byCommit, err := repo.Changes(commits, []string{"notes"})
	if err != nil {
		t.Fatal(err)
	}
	var changes [][]git.FileChange
	for _, commit := range commits {
		changes = append(changes, byCommit[commit.ID])
	}
	return commits, changes
}

// The ranges lie inside the bulk, outside it and across its edge, and some are empty.
func TestReadingInBulkChangesNoResult(t *testing.T) {
	files := rapid.MapOf(rapid.SampledFrom([]string{"notes/a", "notes/b", "c"}), rapid.SampledFrom([]string{"1", "2", testrepo.Deleted}))
	property.Check(t, 40, func(r *rapid.T) {
		var b testrepo.Builder
		marks := []testrepo.Mark{b.Commit("Start", nil)}
		for i := range rapid.IntRange(5, 25).Draw(r, "commits") {
			recent := marks[max(0, len(marks)-5):]
			parents := rapid.SliceOfNDistinct(rapid.SampledFrom(recent), 1, min(3, len(recent)), rapid.ID).Draw(r, "parents")
			marks = append(marks, b.Commit(fmt.Sprint(i), files.Draw(r, "files"), parents...))
		}
		tip := marks[len(marks)-1]
		b.Tag("new", tip)
		b.Tag("old", rapid.SampledFrom(marks[:4]).Draw(r, "oldest"))
		repo := b.Build(t)
		defer repo.Close()
		inBulk := repo.Twin()
		defer inBulk.Close()
		if _, err := inBulk.Graph(b.ID(tip)); err != nil {
			r.Fatal(err)
		}
		if err := inBulk.ReadInBulk([]string{"new"}, "old"); err != nil {
			r.Fatal(err)
		}
		for _, to := range []testrepo.Mark{tip, tip, rapid.SampledFrom(marks).Draw(r, "to")} {
			from := rapid.SampledFrom(marks).Draw(r, "from")
			want, wantChanges := readRange(r, repo, b.ID(from), b.ID(to))
			got, gotChanges := readRange(r, inBulk, b.ID(from), b.ID(to))
			if diff := cmp.Diff(want, got) + cmp.Diff(wantChanges, gotChanges); diff != "" {
				r.Fatal(diff)
			}
		}
	})
}
