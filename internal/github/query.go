package github

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// queryError is an item of a GraphQL reply's errors, which come with status 200.
type queryError struct {
	Type    string            `json:"type"`
	Message string            `json:"message"`
	Path    []json.RawMessage `json:"path"`
}

func (e queryError) Error() string { return "GitHub said: " + e.Message }

// alias returns the field of the repository that the error lies in, if any.
func (e queryError) alias() string {
	if len(e.Path) < 2 {
		return ""
	}
	return strings.Trim(string(e.Path[1]), `"`)
}

// liesIn reports whether the error is in a field of that name, at any depth.
func (e queryError) liesIn(field string) bool {
	return slices.ContainsFunc(e.Path, func(step json.RawMessage) bool { return string(step) == `"`+field+`"` })
}

// isHiddenPull reports whether the error is about one of a commit's pull
// requests that the token cannot see, such as one in a private fork.
func (e queryError) isHiddenPull() bool {
	isUnseen := e.Type == "FORBIDDEN" || e.Type == "NOT_FOUND"
	return isUnseen && e.liesIn("associatedPullRequests") && e.liesIn("nodes")
}

func (e queryError) isForbidden() bool {
	return e.Type == "FORBIDDEN" || e.Type == "INSUFFICIENT_SCOPES"
}

// permission returns what a token needs to read the field of the error.
func (e queryError) permission() string {
	isCommit := strings.HasPrefix(e.alias(), commitAlias) && !e.liesIn("associatedPullRequests")
	if isCommit || e.liesIn("mergeCommit") {
		return readContents
	}
	return readPulls
}

// isTooHeavy reports whether a smaller query might pass. GitHub reports a
// timeout as "Something went wrong", with no type.
func (e queryError) isTooHeavy() bool {
	switch e.Type {
	case "RESOURCE_LIMITS_EXCEEDED", "MAX_NODE_LIMIT_EXCEEDED":
		return true
	case "":
		return strings.HasPrefix(e.Message, "Something went wrong")
	}
	return false
}

func (e queryError) isRateLimit() bool {
	isPrimary := e.Type == "RATE_LIMITED" || e.Type == "RATE_LIMIT"
	return isPrimary || strings.Contains(strings.ToLower(e.Message), "secondary rate limit")
}

// mayHaveErrors is a quick check that spares most replies a second decoding.
func mayHaveErrors(body []byte) bool { return bytes.Contains(body, []byte(`"errors"`)) }

func queryErrors(body []byte) []queryError {
	var reply struct{ Errors []queryError }
	if mayHaveErrors(body) {
		_ = json.Unmarshal(body, &reply) // whoever decodes the data reports a bad reply
	}
	return reply.Errors
}

// answer is the fields of the repository that a query asked for, by alias.
type answer struct {
	fields map[string]json.RawMessage
	errs   map[string]queryError
}

// isRepository reports whether "owner/name" is the repository that answered,
// which goes by its new name if it was renamed.
func (a answer) isRepository(name string) bool {
	return string(a.fields["nameWithOwner"]) == `"`+name+`"`
}

type queryRequest struct {
	Query     string         `json:"query"`
	Variables queryVariables `json:"variables"`
}

type queryVariables struct {
	Owner  string `json:"owner"`
	Name   string `json:"name"`
	Cursor string `json:"cursor,omitempty"`
}

// query asks for fields of the repository. Only numbers and commit IDs are
// ever written into them; anything else, a cursor included, is a variable.
func (c *Client) query(ctx context.Context, fields, cursor string) (answer, error) {
	payload, err := json.Marshal(queryRequest{
		Query:     queryText(fields),
		Variables: queryVariables{Owner: c.owner, Name: c.name, Cursor: cursor},
	})
	if err != nil {
		return answer{}, err
	}
	response, err := c.post(ctx, payload)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	return c.readAnswer(response)
}

// queryText declares only what the fields use, since GraphQL refuses an unused variable or fragment.
func queryText(fields string) string {
	parameters := "$owner: String!, $name: String!"
	if strings.Contains(fields, "$cursor") {
		parameters += ", $cursor: String"
	}
	text := fmt.Sprintf("query(%s) { repository(owner: $owner, name: $name) { nameWithOwner\n%s } }", parameters, fields)
	if strings.Contains(fields, "...PR") {
		text += pullFragment
	}
	return text
}

func (c *Client) post(ctx context.Context, payload []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.transport.graphQL.String(), bytes.NewReader(payload))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", c.rest.UserAgent)
	response, err := c.http.Do(request)
	return response, plain(err)
}

// readAnswer keeps an error in one field with that field. Any other error fails the whole query.
func (c *Client) readAnswer(response *http.Response) (answer, error) {
	var reply struct {
		Data    struct{ Repository map[string]json.RawMessage }
		Errors  []queryError
		Message string
	}
	err := json.NewDecoder(response.Body).Decode(&reply)
	if response.StatusCode != http.StatusOK {
		return answer{}, fatal("%s answered %d %s; check GITHUB_GRAPHQL_URL, and that the token may read pull requests",
			c.transport.graphQL, response.StatusCode, reply.Message)
	}
	if err != nil {
		return answer{}, fmt.Errorf("reading GitHub's reply: %w", err)
	}
	a := answer{fields: reply.Data.Repository, errs: map[string]queryError{}}
	for _, e := range reply.Errors {
		switch {
		case e.isHiddenPull() && a.fields != nil:
			// The commit's other pull requests are still good.
		case e.isForbidden():
			return answer{}, c.errForbidden(e.Message, e.permission())
		case e.alias() != "" && a.fields != nil:
			a.errs[e.alias()] = e
		case e.Type == "NOT_FOUND" && len(e.Path) == 1:
			return answer{}, c.errNoRepository()
		default:
			return answer{}, e
		}
	}
	return a, nil
}

// field decodes one alias. It returns nil for something that does not exist,
// and an error where any part is missing for another reason.
func field[T any](a answer, alias string) (*T, error) {
	if e, failed := a.errs[alias]; failed {
		// A longer path than ["repository", alias] means that only a part was not found.
		if e.Type == "NOT_FOUND" && len(e.Path) == 2 {
			return nil, nil
		}
		return nil, e
	}
	var value *T
	if err := json.Unmarshal(a.fields[alias], &value); err != nil {
		return nil, errIncomplete
	}
	return value, nil
}
