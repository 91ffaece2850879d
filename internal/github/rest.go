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

// pageSize is the most that GitHub lists at once.
const pageSize = 100

// restAPI needs no token. It takes a request for each pull request, or for each page of a list.
type restAPI struct{ *Client }

func (restAPI) batchSize() int              { return 1 }
func (r restAPI) afford(requests int) error { return r.transport.checkQuota(requests) }

// Ends are the commits at the two ends of a pull request.
type Ends struct{ Base, Head string }

// PullRequest returns one pull request as it is now.
func (c *Client) PullRequest(ctx context.Context, number int) (changelog.PullRequest, Ends, error) {
	pull, _, err := c.rest.PullRequests.Get(ctx, c.owner, c.name, number)
	switch {
	case hasStatus(err, http.StatusNotFound):
		return changelog.PullRequest{}, Ends{}, ErrNoSuchPull
	case err != nil:
		return changelog.PullRequest{}, Ends{}, c.explainRead(err, readPulls)
	case pull.GetNumber() != number:
		return changelog.PullRequest{}, Ends{}, errIncomplete
	}
	return fromREST(pull), Ends{Base: pull.GetBase().GetSHA(), Head: pull.GetHead().GetSHA()}, nil
}

func fromREST(pull *gogithub.PullRequest) changelog.PullRequest {
	if pull == nil {
		return changelog.PullRequest{}
	}
	pr := changelog.PullRequest{
		Number:     pull.GetNumber(),
		Title:      pull.GetTitle(),
		Body:       pull.GetBody(),
		URL:        pull.GetHTMLURL(),
		Author:     cmp.Or(pull.GetUser().GetLogin(), "ghost"),
		Branch:     pull.GetHead().GetRef(),
		BaseBranch: pull.GetBase().GetRef(),
		Unmerged:   pull.MergedAt == nil && !pull.GetMerged(), // lists leave "merged" out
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
	number := numbers[0] // the batch size is one
	pr, _, err := r.PullRequest(ctx, number)
	if errors.Is(err, ErrNoSuchPull) {
		return map[int]lookup{number: {}}, nil
	}
	if err != nil {
		return nil, err
	}
	return map[int]lookup{number: {pulls: []changelog.PullRequest{pr}}}, nil
}

func (r restAPI) byCommit(ctx context.Context, commits []string) (map[string]lookup, error) {
	commit := commits[0] // the batch size is one
	options := &gogithub.ListOptions{PerPage: pageSize}
	pulls, _, err := r.rest.PullRequests.ListPullRequestsWithCommit(ctx, r.owner, r.name, commit, options)
	if hasStatus(err, http.StatusUnprocessableEntity) || hasStatus(err, http.StatusNotFound) {
		return map[string]lookup{commit: {}}, nil // a commit that was never pushed
	}
	if err != nil {
		return nil, r.explainRead(err, readPulls)
	}
	var result lookup
	for _, pull := range pulls {
		pr := fromREST(pull)
		// A pull request of another repository in the fork network may hold the commit too.
		// It counts only if the commit is its merge.
		if !pr.Unmerged && (r.isOwn(pull) || pr.MergeCommit == commit) {
			result.pulls = append(result.pulls, pr)
		}
	}
	return map[string]lookup{commit: result}, nil
}

// isOwn reports whether a pull request goes to this repository, as far as the reply says.
func (r restAPI) isOwn(pull *gogithub.PullRequest) bool {
	base := pull.GetBase().GetRepo().GetFullName()
	return base == "" || strings.EqualFold(base, r.owner+"/"+r.name)
}

// updates keeps one page size throughout, since its cursor is a page number.
func (r restAPI) updates(ctx context.Context, cursor string, _ int) (updates []update, next string, err error) {
	page, _ := strconv.Atoi(cursor) // an empty cursor gives the first page
	updates, nextPage, err := r.list(ctx, "all", "updated", page)
	if nextPage > 0 {
		next = strconv.Itoa(nextPage)
	}
	return updates, next, err
}

// list returns one page of whole pull requests, newest first, and the number of the next page or 0.
func (r restAPI) list(ctx context.Context, state, order string, page int) (listed []update, next int, err error) {
	pulls, response, err := r.rest.PullRequests.List(ctx, r.owner, r.name, &gogithub.PullRequestListOptions{
		State:       state,
		Sort:        order,
		Direction:   "desc",
		ListOptions: gogithub.ListOptions{Page: page, PerPage: pageSize},
	})
	if hasStatus(err, http.StatusNotFound) {
		return nil, 0, r.errNoRepository()
	}
	if err != nil {
		return nil, 0, r.explainRead(err, readPulls)
	}
	for _, pull := range pulls {
		listed = append(listed, update{Number: pull.GetNumber(), UpdatedAt: pull.GetUpdatedAt().Time, whole: new(fromREST(pull))})
	}
	return listed, response.NextPage, nil
}
