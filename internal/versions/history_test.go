package versions_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// draw builds a repository from a sketch such as "v1.0.0 . [release-1.0 v1.0.1] v1.1.0,api/v2.0.0".
// Each word is a commit on top of the last, with those tags, or none for a dot. Square
// brackets hold a branch, whose name comes first, and is a dash if the clone lacks it.
func draw(t *testing.T, sketch string) *git.Repo {
	t.Helper()
	var b testrepo.Builder
	branches := map[string]testrepo.Mark{}
	branch := "main"
	branches[branch] = b.Commit("Start", nil)
	for word := range strings.FieldsSeq(sketch) {
		word, closes := strings.CutSuffix(word, "]")
		if name, opens := strings.CutPrefix(word, "["); opens {
			branches[name] = branches[branch]
			branch = name
		} else {
			branches[branch] = b.Commit("Work", nil, branches[branch])
			for tag := range strings.SplitSeq(strings.TrimPrefix(word, "."), ",") {
				if tag != "" {
					b.Tag(tag, branches[branch])
				}
			}
		}
		if closes {
			branch = "main"
		}
	}
	repo := b.Build(t)
	delete(branches, "-")
	for name, tip := range branches {
		testrepo.Git(t, repo.Root, "update-ref", "refs/heads/"+name, b.ID(tip))
	}
	return repo
}

// ends names a range as "PREVIOUS..VERSION", where a dash stands for no name.
func ends(previous, version string) string {
	return cmp.Or(previous, "-") + ".." + cmp.Or(version, "-")
}
