// Package github is the only code that speaks HTTP.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v66/github"
)

// Options configures a Client.
type Options struct {
	// Repo is "owner/name".
	Repo  string
	Token string
	// Either endpoint is derived from the other if it is empty.
	APIURL, GraphQLURL string
	// MaxWait bounds the time spent waiting for rate limits, over the whole run.
	MaxWait time.Duration
	// Notify is told of waits and other things that a user should know.
	Notify func(message string)
	// Sleep stands in for the clock in tests.
	Sleep func(context.Context, time.Duration) error
}

// Client talks to one repository.
type Client struct {
	owner, name string
	http        *http.Client
	rest        *gogithub.Client
	transport   *transport
	notify      func(string)
}

// repoName matches "owner/name". The name cannot be only dots, which would change the path of a request.
var repoName = regexp.MustCompile(`^(\w[\w.-]*)/([\w.-]*[\w-][\w.-]*)$`)

// CheckRepo refuses anything but "owner/name".
func CheckRepo(repo string) error {
	if !repoName.MatchString(repo) {
		return fmt.Errorf("%q is not a repository; write it as OWNER/NAME", repo)
	}
	return nil
}

// New returns a client. It makes no request.
func New(o Options) (*Client, error) {
	if err := CheckRepo(o.Repo); err != nil {
		return nil, err
	}
	api, graphQL, err := endpoints(o.APIURL, o.GraphQLURL)
	if err != nil {
		return nil, err
	}
	token := strings.TrimSpace(o.Token)
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the GitHub token holds a space or a control character; set GITHUB_TOKEN again")
	}
	t := &transport{
		api:       api,
		graphQL:   graphQL,
		token:     token,
		notify:    o.Notify,
		sleep:     o.Sleep,
		waitLeft:  o.MaxWait,
		remaining: -1,
		throttle:  newThrottle(),
	}
	if t.sleep == nil {
		t.sleep = sleep
	}
	httpClient := &http.Client{Transport: t, CheckRedirect: checkRedirect}

	// The helpers of go-github are not used here: WithAuthToken would send the
	// token after any redirect, and WithEnterpriseURLs guesses at paths.
	rest := gogithub.NewClient(httpClient)
	rest.BaseURL = api
	rest.UserAgent = "gatelog"

	owner, name, _ := strings.Cut(o.Repo, "/")
	return &Client{owner: owner, name: name, http: httpClient, rest: rest, transport: t, notify: o.Notify}, nil
}

// endpoints derives each address from the other if it is empty. GitHub Enterprise
// Server has them at /api/v3 and /api/graphql, and github.com at / and /graphql.
func endpoints(apiURL, graphQLURL string) (api, graphQL *url.URL, err error) {
	apiURL = strings.TrimRight(apiURL, "/")
	graphQLURL = strings.TrimRight(graphQLURL, "/")
	if apiURL == "" {
		apiURL = strings.TrimSuffix(graphQLURL, "/graphql")
		if strings.HasSuffix(apiURL, "/api") {
			apiURL += "/v3"
		}
	}
	apiURL = cmp.Or(apiURL, "https://api.github.com")
	graphQLURL = cmp.Or(graphQLURL, strings.TrimSuffix(apiURL, "/v3")+"/graphql")

	api, err = parseEndpoint("GITHUB_API_URL", apiURL+"/")
	if err != nil {
		return nil, nil, err
	}
	graphQL, err = parseEndpoint("GITHUB_GRAPHQL_URL", graphQLURL)
	if err != nil {
		return nil, nil, err
	}
	return api, graphQL, nil
}

// parseEndpoint names the variable in its error, and not the address, which may hold a password.
func parseEndpoint(variable, address string) (*url.URL, error) {
	parsed, err := url.Parse(address)
	if err != nil || !isWebAddress(parsed) || parsed.User != nil {
		return nil, fmt.Errorf("%s must be an address such as https://HOST/api/v3, with no credentials in it", variable)
	}
	return parsed, nil
}

func isWebAddress(address *url.URL) bool {
	return address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

const maxRedirects = 5

// checkRedirect refuses to turn a write into a GET, which would look like success.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if next.Method != via[0].Method {
		return fatalError{ErrMoved}
	}
	if len(via) >= maxRedirects {
		return fatal("GitHub redirected the request too many times")
	}
	return nil
}
