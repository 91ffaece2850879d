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
		existing, err := c.findComments(ctx, number, login)
		if err != nil {
			return c.explainRead(err, readPulls)
		}
		if existing == nil && onlyIfThere {
			return nil
		}
		writeErr = c.writeComment(ctx, number, login, marked, existing)
		if writeErr == nil {
			return nil
		}
		if isFatal(writeErr) || hasStatus(writeErr, http.StatusForbidden) {
			break
		}
	}
	return explainWrite(writeErr, writePulls)
}

// writeComment leaves one comment with a body: the first of ours, or a new one.
func (c *Client) writeComment(ctx context.Context, number int, login, body string, ours []*gogithub.IssueComment) error {
	comment := &gogithub.IssueComment{Body: &body}
	if ours == nil {
		if _, _, err := c.rest.Issues.CreateComment(ctx, c.owner, c.name, number, comment); err != nil {
			return err
		}
		// Runs that start together each find none and create one. All then agree on the first.
		ours, _ = c.findComments(ctx, number, login) // the next run tidies up if this one cannot
	}
	for i, own := range ours {
		var err error
		switch {
		case i > 0:
			_, err = c.rest.Issues.DeleteComment(ctx, c.owner, c.name, own.GetID())
		case own.GetBody() != body:
			_, _, err = c.rest.Issues.EditComment(ctx, c.owner, c.name, own.GetID(), comment)
		}
		if isGone := i > 0 && hasStatus(err, http.StatusNotFound); err != nil && !isGone {
			return err
		}
	}
	return nil
}

// findComments returns our comments on a pull request, oldest first.
func (c *Client) findComments(ctx context.Context, number int, login string) ([]*gogithub.IssueComment, error) {
	var ours []*gogithub.IssueComment
	options := &gogithub.IssueListCommentsOptions{ListOptions: gogithub.ListOptions{PerPage: pageSize}}
	for range maxListPages {
		comments, response, err := c.rest.Issues.ListComments(ctx, c.owner, c.name, number, options)
		if err != nil {
			return nil, err
		}
		for _, comment := range comments {
			if isOurs(comment, login) {
				ours = append(ours, comment)
			}
		}
		if response.NextPage == 0 {
			return ours, nil
		}
		options.Page = response.NextPage
	}
	if ours == nil {
		return nil, errTooManyPages
	}
	return ours, nil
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
