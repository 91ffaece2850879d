package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

const pullFragment = `
fragment PR on PullRequest {
  number title body url merged headRefName baseRefName
  repository { nameWithOwner }
  author { __typename login }
  mergeCommit { oid }
  labels(first: 100) { pageInfo { hasNextPage endCursor } nodes { name } }
}`

// commitAlias starts the alias of a commit, since an alias cannot start with a digit.
const commitAlias = "c"

// The fields that are asked of the repository, as formats for fmt. Each starts with its alias.
const (
	// pullFields takes a number.
	pullFields = "p%d: pullRequest(number: %[1]d) { ...PR }\n"
	// associatedFields takes a commit, and the arguments that pick a page.
	associatedFields = commitAlias + `%s: object(oid: "%[1]s") { ... on Commit { ` +
		"associatedPullRequests(%s) { pageInfo { hasNextPage endCursor } nodes { ...PR } } } }\n"
	// moreLabelsFields takes a number.
	moreLabelsFields = "more: pullRequest(number: %d) { " +
		"labels(first: 100, after: $cursor) { pageInfo { hasNextPage endCursor } nodes { name } } }"
	// recentFields takes the size of the page.
	recentFields = "recent: pullRequests(first: %d, after: $cursor, orderBy: {field: UPDATED_AT, direction: DESC}) " +
		"{ pageInfo { hasNextPage endCursor } nodes { number updatedAt } }"
)

// queryBatch is how many pull requests or commits one query asks for. That is 10,000 nodes and
// 1 point by number, and 50,500 nodes and 6 points by commit. GitHub allows 500,000 nodes.
const queryBatch = 100

// maxPages bounds the follow-up queries for one pull request or commit.
const maxPages = 20

var errIncomplete = errors.New("GitHub's reply was incomplete")

// connection is one page of a GraphQL list.
type connection[T any] struct {
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []*T
}

// isWhole reports whether no part of the page is null, as parts are when GitHub fails on them.
func (c *connection[T]) isWhole() bool {
	return c != nil && c.Nodes != nil && !slices.Contains(c.Nodes, nil)
}

type labelNode struct{ Name string }

type pullNode struct {
	Number                   int
	Title, Body, URL         string
	Merged                   bool
	HeadRefName, BaseRefName string
	Repository               struct{ NameWithOwner string }
	Author                   *struct {
		Type  string `json:"__typename"`
		Login string
	}
	MergeCommit struct{ OID string }
	Labels      *connection[labelNode]
}

// pullRequest converts all of the node but its labels.
func (n *pullNode) pullRequest() changelog.PullRequest {
	return changelog.PullRequest{
		Number:      n.Number,
		Title:       n.Title,
		Body:        n.Body,
		URL:         n.URL,
		Author:      n.login(),
		Branch:      n.HeadRefName,
		BaseBranch:  n.BaseRefName,
		MergeCommit: n.MergeCommit.OID,
		Unmerged:    !n.Merged,
	}
}

// login returns the author as the REST API spells it.
func (n *pullNode) login() string {
	switch {
	case n.Author == nil:
		return "ghost" // a deleted account
	case n.Author.Type == "Bot":
		return n.Author.Login + "[bot]"
	}
	return n.Author.Login
}

// graphQLAPI asks for many pull requests at once. It needs a token.
type graphQLAPI struct{ *Client }

func (graphQLAPI) batchSize() int   { return queryBatch }
func (graphQLAPI) afford(int) error { return nil }

func (g graphQLAPI) byNumber(ctx context.Context, numbers []int) (map[int]lookup, error) {
	var fields strings.Builder
	for _, number := range numbers {
		fmt.Fprintf(&fields, pullFields, number)
	}
	a, err := g.query(ctx, fields.String(), "")
	if err != nil {
		return nil, err
	}
	results := map[int]lookup{}
	for _, number := range numbers {
		results[number] = g.lookupNumber(ctx, a, number)
	}
	return results, nil
}

func (g graphQLAPI) lookupNumber(ctx context.Context, a answer, number int) lookup {
	alias := fmt.Sprintf("p%d", number)
	node, err := field[pullNode](a, alias)
	if node != nil {
		return g.convert(ctx, node)
	}
	// GitHub says so when a number is no pull request. A null with no error is a fault.
	if _, explained := a.errs[alias]; !explained {
		return lookup{err: errIncomplete}
	}
	return lookup{err: err}
}

func (g graphQLAPI) byCommit(ctx context.Context, commits []string) (map[string]lookup, error) {
	var fields strings.Builder
	for _, commit := range commits {
		fmt.Fprintf(&fields, associatedFields, commit, "first: 5")
	}
	a, err := g.query(ctx, fields.String(), "")
	if err != nil {
		return nil, err
	}
	results := map[string]lookup{}
	for _, commit := range commits {
		nodes, err := g.associated(ctx, a, commit)
		if err != nil {
			results[commit] = lookup{err: err}
			continue
		}
		results[commit] = g.convert(ctx, nodes...)
	}
	return results, nil
}

// associated returns the merged pull requests of this repository that hold a commit.
func (g graphQLAPI) associated(ctx context.Context, a answer, commit string) ([]*pullNode, error) {
	var merged []*pullNode
	for range maxPages {
		object, err := field[struct{ AssociatedPullRequests *connection[pullNode] }](a, commitAlias+commit)
		if object == nil { // a commit that was never pushed, or a fault
			return nil, err
		}
		page := object.AssociatedPullRequests
		if page == nil || page.Nodes == nil {
			return nil, errIncomplete
		}
		for _, node := range page.Nodes {
			// A pull request of another repository in the fork network may hold the
			// commit too. It is null if the token cannot see that repository.
			if node != nil && node.Merged && a.isRepository(node.Repository.NameWithOwner) {
				merged = append(merged, node)
			}
		}
		foundMerge := slices.ContainsFunc(merged, func(n *pullNode) bool { return n.MergeCommit.OID == commit })
		if foundMerge || !page.PageInfo.HasNextPage {
			break
		}
		fields := fmt.Sprintf(associatedFields, commit, "first: 20, after: $cursor")
		a, err = g.query(unshrinkable(ctx), fields, page.PageInfo.EndCursor)
		if err != nil {
			return nil, err
		}
	}
	return merged, nil
}

// convert turns nodes into pull requests with all of their labels.
func (g graphQLAPI) convert(ctx context.Context, nodes ...*pullNode) lookup {
	var pulls []changelog.PullRequest
	for _, node := range nodes {
		labels, err := g.labels(ctx, node)
		pr := node.pullRequest()
		pr.Labels = labels
		pulls = append(pulls, pr)
		if err != nil {
			return lookup{pulls: pulls, err: err}
		}
	}
	return lookup{pulls: pulls}
}

// labels returns a node's labels, sorted. It fetches any that are past the first page.
func (g graphQLAPI) labels(ctx context.Context, node *pullNode) ([]string, error) {
	var names []string
	page := node.Labels
	for range maxPages {
		if !page.isWhole() {
			break
		}
		for _, label := range page.Nodes {
			names = append(names, label.Name)
		}
		if !page.PageInfo.HasNextPage {
			slices.Sort(names)
			return names, nil
		}
		a, err := g.query(unshrinkable(ctx), fmt.Sprintf(moreLabelsFields, node.Number), page.PageInfo.EndCursor)
		if err != nil {
			return nil, err
		}
		more, err := field[pullNode](a, "more")
		if more == nil {
			return nil, errors.Join(errIncomplete, err)
		}
		page = more.Labels
	}
	return nil, errIncomplete
}

func (g graphQLAPI) updates(ctx context.Context, cursor string, size int) (updates []update, next string, err error) {
	a, err := g.query(shrinkable(ctx, size), fmt.Sprintf(recentFields, size), cursor)
	if errors.Is(err, errTooHeavy) && size > 1 {
		return g.updates(ctx, cursor, size/2)
	}
	if err != nil {
		return nil, "", err
	}
	page, err := field[connection[update]](a, "recent")
	if !page.isWhole() {
		return nil, "", errors.Join(errIncomplete, err)
	}
	for _, node := range page.Nodes {
		updates = append(updates, *node)
	}
	if page.PageInfo.HasNextPage {
		next = page.PageInfo.EndCursor
	}
	return updates, next, nil
}
