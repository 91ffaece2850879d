// Package fakegithub serves, on loopback, the part of GitHub that gatelog uses.
package fakegithub

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gatelog/gatelog/changelog"
)

// Repo is the one repository served.
const Repo = "example/widgets"

// Pull is a pull request as the server holds it.
type Pull struct {
	changelog.PullRequest
	Updated time.Time
	// Commits are linked to the pull request, as its merge commit is.
	Commits          []string
	BaseSHA, HeadSHA string
	// Hidden makes it a null among a commit's pull requests, as one in a private fork is.
	Hidden bool
}

// Options shapes the server's behaviour.
type Options struct {
	// Latency delays each request, and PerPull each pull request in a reply.
	Latency, PerPull time.Duration
	// MaxBatch, if set, times out a query that returns more pull requests.
	MaxBatch int
	// Lacks are the permissions that the token does not have.
	Lacks []Permission
	// Unpushed are commits that the server does not have.
	Unpushed []string
	// Quota, if set, is how many requests the server takes with no token.
	Quota int
	// Fault may answer the nth request itself, and then returns true.
	Fault func(n int, w http.ResponseWriter, r *http.Request) bool
}

// Stats counts what the server was asked.
type Stats struct{ Requests, Pulls, MaxInFlight, Timeouts int }

// Server is a running fake. Close it when done.
type Server struct {
	*httptest.Server
	options Options

	mu       sync.Mutex
	pulls    map[int]Pull
	posts    []*Post
	tags     map[string]string
	stats    Stats
	inFlight int
}

// Start serves the API both at the root and where Enterprise Server has it.
func Start(o Options, pulls ...Pull) *Server {
	s := &Server{options: o, pulls: map[int]Pull{}, tags: map[string]string{}}
	s.Put(pulls...)
	mux := s.restRoutes()
	mux.HandleFunc("POST /graphql", s.serveQuery)
	mux.HandleFunc("POST /api/graphql", s.serveQuery)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n := s.beginRequest()
		defer s.endRequest()
		time.Sleep(o.Latency)
		r.URL.Path = strings.TrimPrefix(r.URL.Path, "/api/v3")
		if o.Fault != nil && o.Fault(n, w, r) {
			return
		}
		if s.withinQuota(n, w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	return s
}

// beginRequest counts a request, and returns its number.
func (s *Server) beginRequest() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight++
	s.stats.Requests++
	s.stats.MaxInFlight = max(s.stats.MaxInFlight, s.inFlight)
	return s.stats.Requests
}

func (s *Server) endRequest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight--
}

// Put adds or replaces pull requests. One with no time was updated long ago.
func (s *Server) Put(pulls ...Pull) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, pull := range pulls {
		if pull.Updated.IsZero() {
			pull.Updated = time.Unix(1_700_000_000+int64(pull.Number), 0).UTC()
		}
		s.pulls[pull.Number] = pull
	}
}

// TakeStats returns the counts so far, and zeroes them.
func (s *Server) TakeStats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	s.stats = Stats{}
	return stats
}

func (s *Server) pull(number int) (Pull, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	pull, ok := s.pulls[number]
	if ok {
		s.stats.Pulls++
	}
	return pull, ok
}

func (s *Server) newestFirst() []Pull {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.pulls), func(a, b Pull) int {
		return cmp.Or(b.Updated.Compare(a.Updated), b.Number-a.Number)
	})
}

// holding returns the pull requests that a commit is linked to.
func (s *Server) holding(commit string) []Pull {
	return slices.DeleteFunc(s.newestFirst(), func(p Pull) bool {
		return p.MergeCommit != commit && !slices.Contains(p.Commits, commit)
	})
}

// object is JSON that the server only writes.
type object = map[string]any

func reply[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have hung up
}
