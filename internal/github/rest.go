package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/gatelog/gatelog/changelog"
)

// restAPI takes a request for each pull request, but needs no token.
type restAPI struct{ *Client }

func (restAPI) batchSize() int              { return 1 }
func (r restAPI) afford(requests int) error { return r.transport.checkQuota(requests) }

// Ends are the commits at the two ends of a pull request.
type Ends struct{ Base, Head string }

// PullRequest returns one pull request as it is now.
func (c *Client) PullRequest(ctx context.Context, number int) (changelog.PullRequest, Ends, error) {
	pull, _, err := c.rest.PullRequests.Get(ctx, c.owner, c.name, number)
	if err == nil && pull.GetNumber() != number {
		err = errIncomplete
	} else if hasStatus(err, http.StatusNotFound) {
		err = ErrNoSuchPull
	}
	return fromREST(pull), Ends{Base: pull.GetBase().GetSHA(), Head: pull.GetHead().GetSHA()}, plain(err)
}

func fromREST(pull *gogithub.PullRequest) changelog.PullRequest {
	if pull == nil {
		return changelog.PullRequest{}
	}
	pr := changelog.PullRequest{
		Number: pull.GetNumber(), Title: pull.GetTitle(), Body: pull.GetBody(), URL: pull.GetHTMLURL(),
		Author: cmp.Or(pull.GetUser().GetLogin(), "ghost"), Branch: pull.GetHead().GetRef(), BaseBranch: pull.GetBase().GetRef(),
		Unmerged: pull.MergedAt == nil && !pull.GetMerged(), // lists leave "merged" out
	}
	if !pr.Unmerged {
		pr.MergeCommit = pull.GetMergeCommitSHA()
	}
	for _, label := range pull.Labels {
		pr.Labels = append(pr.Labels, label.GetName())
	}
	slices.Sort(pr.Labels)
	return pr
}

func (r restAPI) byNumber(ctx context.Context, numbers []int) (map[int]lookup, error) {
	pr, _, err := r.PullRequest(ctx, numbers[0])
	if errors.Is(err, ErrNoSuchPull) {
		return map[int]lookup{numbers[0]: {}}, nil
	}
	return map[int]lookup{numbers[0]: {pulls: []changelog.PullRequest{pr}}}, err
}

func (r restAPI) byCommit(ctx context.Context, commits []string) (map[string]lookup, error) {
	pulls, _, err := r.rest.PullRequests.ListPullRequestsWithCommit(ctx, r.owner, r.name, commits[0], &gogithub.ListOptions{PerPage: 100})
	if hasStatus(err, http.StatusUnprocessableEntity) || hasStatus(err, http.StatusNotFound) {
		err = nil // a commit that was never pushed
	}
	var result lookup
	for _, pull := range pulls {
		base := pull.GetBase().GetRepo().GetFullName()
		// Another repository of the fork network may hold the commit too. A merge commit is proof enough.
		if pr := fromREST(pull); !pr.Unmerged && (base == "" || strings.EqualFold(base, r.owner+"/"+r.name) || pr.MergeCommit == commits[0]) {
			result.pulls = append(result.pulls, pr)
		}
	}
	return map[string]lookup{commits[0]: result}, plain(err)
}

// updates keeps one page size throughout, since its cursor is a page number.
func (r restAPI) updates(ctx context.Context, cursor string, _ int) (updates []update, next string, err error) {
	page, _ := strconv.Atoi(cursor) // empty is the first
	pulls, response, err := r.rest.PullRequests.List(ctx, r.owner, r.name, &gogithub.PullRequestListOptions{
		State: "all", Sort: "updated", Direction: "desc", ListOptions: gogithub.ListOptions{Page: page, PerPage: 50},
	})
	if hasStatus(err, http.StatusNotFound) {
		return nil, "", r.errNoRepository()
	} else if err != nil {
		return nil, "", plain(err)
	}
	for _, pull := range pulls {
		updates = append(updates, update{Number: pull.GetNumber(), UpdatedAt: pull.GetUpdatedAt().Time})
	}
	if response.NextPage > 0 {
		next = strconv.Itoa(response.NextPage)
	}
	return updates, next, nil
}
