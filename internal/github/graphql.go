package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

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

// maxPages bounds the follow-up queries for one pull request or commit.
const maxPages = 20

var errIncomplete = errors.New("GitHub's reply was incomplete")

type connection[T any] struct {
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []*T
}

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

// graphQLAPI asks for many pull requests at once. It needs a token.
type graphQLAPI struct{ *Client }

func (graphQLAPI) batchSize() int   { return 50 }
func (graphQLAPI) afford(int) error { return nil }

func (g graphQLAPI) byNumber(ctx context.Context, numbers []int) (map[int]lookup, error) {
	var fields strings.Builder
	for _, number := range numbers {
		fmt.Fprintf(&fields, "p%d: pullRequest(number: %[1]d) { ...PR }\n", number)
	}
	a, err := g.query(ctx, fields.String(), "")
	if err != nil {
		return nil, err
	}
	results := map[int]lookup{}
	for _, number := range numbers {
		alias := fmt.Sprintf("p%d", number)
		node, err := field[pullNode](a, alias)
		if _, explained := a.errs[alias]; node == nil && !explained {
			err = errIncomplete
		}
		results[number] = g.complete(ctx, err, node)
	}
	return results, nil
}

const associatedFields = `c%s: object(oid: "%[1]s") { ... on Commit { associatedPullRequests(%s) { pageInfo { hasNextPage endCursor } nodes { ...PR } } } }` + "\n"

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
		results[commit] = g.complete(ctx, err, nodes...)
	}
	return results, nil
}

// associated returns the merged pull requests of this repository that hold a commit.
func (g graphQLAPI) associated(ctx context.Context, a answer, commit string) ([]*pullNode, error) {
	var merged []*pullNode
	for range maxPages {
		object, err := field[struct{ AssociatedPullRequests *connection[pullNode] }](a, "c"+commit)
		if object == nil { // a commit that was never pushed, or a fault
			return nil, err
		}
		page := object.AssociatedPullRequests
		if !page.isWhole() {
			return nil, errIncomplete
		}
		for _, node := range page.Nodes {
			if node.Merged && `"`+node.Repository.NameWithOwner+`"` == string(a.fields["nameWithOwner"]) {
				merged = append(merged, node)
			}
		}
		if !page.PageInfo.HasNextPage || slices.ContainsFunc(merged, func(n *pullNode) bool { return n.MergeCommit.OID == commit }) {
			break
		}
		if a, err = g.query(unshrinkable(ctx), fmt.Sprintf(associatedFields, commit, "first: 20, after: $cursor"), page.PageInfo.EndCursor); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

// complete converts nodes, fetching any labels past the first page.
func (g graphQLAPI) complete(ctx context.Context, err error, nodes ...*pullNode) lookup {
	result := lookup{err: err}
	for _, node := range nodes {
		if node == nil || result.err != nil {
			break
		}
		pr := changelog.PullRequest{
			Number: node.Number, Title: node.Title, Body: node.Body, URL: node.URL, Author: "ghost",
			Branch: node.HeadRefName, BaseBranch: node.BaseRefName, MergeCommit: node.MergeCommit.OID, Unmerged: !node.Merged,
		}
		if node.Author != nil {
			if pr.Author = node.Author.Login; node.Author.Type == "Bot" {
				pr.Author += "[bot]"
			}
		}
		pr.Labels, result.err = g.labels(ctx, node)
		result.pulls = append(result.pulls, pr)
	}
	return result
}

func (g graphQLAPI) labels(ctx context.Context, node *pullNode) ([]string, error) {
	var names []string
	for page, n := node.Labels, 0; page.isWhole() && n < maxPages; n++ {
		for _, label := range page.Nodes {
			names = append(names, label.Name)
		}
		if !page.PageInfo.HasNextPage {
			slices.Sort(names)
			return names, nil
		}
		fields := fmt.Sprintf("more: pullRequest(number: %d) { labels(first: 100, after: $cursor) { pageInfo { hasNextPage endCursor } nodes { name } } }", node.Number)
		a, err := g.query(unshrinkable(ctx), fields, page.PageInfo.EndCursor)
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
	const fields = "recent: pullRequests(first: %d, after: $cursor, orderBy: {field: UPDATED_AT, direction: DESC}) { pageInfo { hasNextPage endCursor } nodes { number updatedAt } }"
	a, err := g.query(shrinkable(ctx, size), fmt.Sprintf(fields, size), cursor)
	if errors.Is(err, errTooHeavy) && size > 1 {
		return g.updates(ctx, cursor, size/2)
	} else if err != nil {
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

// update is when a pull request last changed, by GitHub's clock.
type update struct {
	Number    int
	UpdatedAt time.Time
}
