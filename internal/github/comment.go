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
// onlyIfThere it changes one that exists, and starts none.
func (c *Client) Comment(ctx context.Context, number int, body string, onlyIfThere bool) error {
	comment := &gogithub.IssueComment{Body: new(commentMarker + "\n" + body)}
	login := c.viewer(ctx)
	var err error
	// A write that failed may still have happened, so each try starts by looking.
	for range 2 {
		ours, findErr := c.findComment(ctx, number, login)
		switch {
		case findErr != nil:
			return plain(findErr)
		case ours == nil && onlyIfThere, ours.GetBody() == comment.GetBody():
			return nil
		case ours == nil:
			_, _, err = c.rest.Issues.CreateComment(ctx, c.owner, c.name, number, comment)
		default:
			_, _, err = c.rest.Issues.EditComment(ctx, c.owner, c.name, ours.GetID(), comment)
		}
		if err == nil || isFatal(err) || hasStatus(err, http.StatusForbidden) {
			break
		}
	}
	return explainWrite(err, "pull-requests: write")
}

// findComment goes by marker and author, since anyone can paste the marker.
func (c *Client) findComment(ctx context.Context, number int, login string) (*gogithub.IssueComment, error) {
	options := &gogithub.IssueListCommentsOptions{ListOptions: gogithub.ListOptions{PerPage: 100}}
	for range maxListPages {
		comments, response, err := c.rest.Issues.ListComments(ctx, c.owner, c.name, number, options)
		if err != nil {
			return nil, err
		}
		for _, comment := range comments {
			if author := comment.GetUser().GetLogin(); (author == login || author == login+"[bot]") && strings.HasPrefix(comment.GetBody(), commentMarker) {
				return comment, nil
			}
		}
		if options.Page = response.NextPage; options.Page == 0 {
			return nil, nil
		}
	}
	return nil, errTooManyPages
}

// viewer asks GraphQL who the token is, since GET /user is closed to a workflow's token.
func (c *Client) viewer(ctx context.Context) string {
	var reply struct {
		Data struct{ Viewer struct{ Login string } }
	}
	if response, err := c.post(ctx, []byte(`{"query": "query { viewer { login } }"}`)); err == nil {
		defer response.Body.Close()
		_ = json.NewDecoder(response.Body).Decode(&reply) // the default below is the usual answer
	}
	return cmp.Or(reply.Data.Viewer.Login, "github-actions[bot]")
}
