package github

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	gogithub "github.com/google/go-github/v66/github"
)

const commentMarker = "<!-- gatelog:pr -->"

// MaxComment is the longest body that Comment takes, in bytes.
const MaxComment = 65536 - len(commentMarker) - 1

// Comment keeps one comment of ours on a pull request up to date. With
// onlyIfThere it changes one that exists, but does not create one.
func (c *Client) Comment(ctx context.Context, number int, body string, onlyIfThere bool) error {
	marked := commentMarker + "\n" + body
	login := c.viewer(ctx)
	var writeErr error
	for range writeTries {
		existing, err := c.findComment(ctx, number, login)
		if err != nil {
			return c.explainRead(err, readPulls)
		}
		if existing == nil && onlyIfThere {
			return nil
		}
		if existing.GetBody() == marked {
			return nil
		}
		writeErr = c.writeComment(ctx, number, marked, existing)
		if writeErr == nil {
			return nil
		}
		if isFatal(writeErr) || hasStatus(writeErr, http.StatusForbidden) {
			break
		}
	}
	return explainWrite(writeErr, writePulls)
}

// writeComment changes the existing comment, or creates one if that is nil.
func (c *Client) writeComment(ctx context.Context, number int, body string, existing *gogithub.IssueComment) error {
	comment := &gogithub.IssueComment{Body: &body}
	if existing != nil {
		_, _, err := c.rest.Issues.EditComment(ctx, c.owner, c.name, existing.GetID(), comment)
		return err
	}
	_, _, err := c.rest.Issues.CreateComment(ctx, c.owner, c.name, number, comment)
	return err
}

// findComment returns our comment on a pull request, or nil.
func (c *Client) findComment(ctx context.Context, number int, login string) (*gogithub.IssueComment, error) {
	options := &gogithub.IssueListCommentsOptions{ListOptions: gogithub.ListOptions{PerPage: pageSize}}
	for range maxListPages {
		comments, response, err := c.rest.Issues.ListComments(ctx, c.owner, c.name, number, options)
		if err != nil {
			return nil, err
		}
		for _, comment := range comments {
			if isOurs(comment, login) {
				return comment, nil
			}
		}
		if response.NextPage == 0 {
			return nil, nil
		}
		options.Page = response.NextPage
	}
	return nil, errTooManyPages
}

// isOurs checks the author as well as the marker, since anyone can paste the marker.
func isOurs(comment *gogithub.IssueComment, login string) bool {
	author := comment.GetUser().GetLogin()
	byUs := author == login || author == login+"[bot]"
	return byUs && strings.HasPrefix(comment.GetBody(), commentMarker)
}

// viewer returns the login of the token. It asks GraphQL, since GET /user is
// closed to a workflow's token. If that fails, it assumes a workflow's token.
func (c *Client) viewer(ctx context.Context) string {
	const workflowLogin = "github-actions[bot]"
	response, err := c.post(ctx, []byte(`{"query": "query { viewer { login } }"}`))
	if err != nil {
		return workflowLogin
	}
	defer response.Body.Close()
	var reply struct {
		Data struct{ Viewer struct{ Login string } }
	}
	_ = json.NewDecoder(response.Body).Decode(&reply) // a bad reply leaves the login empty
	return cmp.Or(reply.Data.Viewer.Login, workflowLogin)
}
