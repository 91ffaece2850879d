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
	t := &transport{api: api, graphQL: graphQL, token: strings.TrimSpace(o.Token), notify: o.Notify, sleep: o.Sleep, waitLeft: o.MaxWait, remaining: -1}
	if t.sleep == nil {
		t.sleep = sleep
	}
	if strings.ContainsFunc(t.token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the GitHub token holds a space or a control character; set GITHUB_TOKEN again")
	}
	c := &Client{transport: t, notify: o.Notify, http: &http.Client{Transport: t, CheckRedirect: checkRedirect}}
	c.owner, c.name, _ = strings.Cut(o.Repo, "/")
	// WithAuthToken would send the token after any redirect, and WithEnterpriseURLs guesses at paths.
	c.rest = gogithub.NewClient(c.http)
	c.rest.BaseURL, c.rest.UserAgent = api, "gatelog"
	return c, nil
}

func endpoints(apiURL, graphQLURL string) (api, graphQL *url.URL, err error) {
	apiURL, graphQLURL = strings.TrimRight(apiURL, "/"), strings.TrimRight(graphQLURL, "/")
	if apiURL == "" && graphQLURL != "" {
		if apiURL = strings.TrimSuffix(graphQLURL, "/graphql"); strings.HasSuffix(apiURL, "/api") {
			apiURL += "/v3"
		}
	}
	apiURL = cmp.Or(apiURL, "https://api.github.com")
	graphQLURL = cmp.Or(graphQLURL, strings.TrimSuffix(apiURL, "/v3")+"/graphql")
	parse := func(variable, address string) (*url.URL, error) {
		parsed, err := url.Parse(address)
		if err != nil || parsed.Host == "" || parsed.User != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
			return nil, fmt.Errorf("%s must be an address such as https://HOST/api/v3, with no credentials in it", variable)
		}
		return parsed, nil
	}
	if api, err = parse("GITHUB_API_URL", apiURL+"/"); err != nil {
		return nil, nil, err
	}
	graphQL, err = parse("GITHUB_GRAPHQL_URL", graphQLURL)
	return api, graphQL, err
}

// checkRedirect refuses to turn a write into a GET, which would look like success.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if next.Method != via[0].Method {
		return fatalError{ErrMoved}
	} else if len(via) >= 5 {
		return fatal("GitHub redirected the request too many times")
	}
	return nil
}
