package collect

import (
	"context"
	"fmt"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

// Originals returns what a backport names, as far as source has it. source may be nil.
func Originals(ctx context.Context, source Source, pr changelog.PullRequest) ([]changelog.PullRequest, error) {
	var originals []changelog.PullRequest
	wanted := pr.BackportOf()
	for depth := 0; source != nil && wanted != nil && depth < maxBackportDepth; depth++ {
		found, failed, err := source.ByNumber(ctx, wanted)
		if err != nil {
			return nil, err
		}
		var further []int
		for _, number := range wanted {
			if err := failed[number]; err != nil {
				return nil, fmt.Errorf("reading #%d, which this backports: %w", number, err)
			} else if original, ok := found[number]; ok {
				originals, further = append(originals, original), append(further, original.BackportOf()...)
			}
		}
		wanted = further
	}
	return originals, nil
}

// Single returns the release that would hold just one pull request.
func Single(pr changelog.PullRequest, originals []changelog.PullRequest, edits []changelog.Edit, conventions changelog.Conventions) changelog.Release {
	return changelog.Build(changelog.Input{Merges: []changelog.Merge{{PullRequest: pr, Commit: pr.MergeCommit}}, Originals: originals, Edits: edits}, conventions)
}

// MessageSource returns the pull requests that the messages of all history up to a commit name.
func MessageSource(repo *git.Repo, commit string) (Source, error) {
	commits, err := repo.Log("", commit)
	return readMessages(commits), err
}
