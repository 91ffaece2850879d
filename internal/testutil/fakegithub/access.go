package fakegithub

import (
	"net/http"
	"slices"
	"strconv"
	"time"
)

// Permission is spelt as in a workflow.
type Permission string

// The permissions that the server knows. No workflow's token has WriteWorkflows,
// which a release needs if its target commit has other workflows than the default branch.
const (
	ReadContents   Permission = "contents: read"
	WriteContents  Permission = "contents: write"
	ReadPulls      Permission = "pull-requests: read"
	WritePulls     Permission = "pull-requests: write"
	WriteWorkflows Permission = "workflows: write"
)

const notAccessible = "Resource not accessible by integration"

// ReadOnly returns what the token of a fork's workflow lacks.
func ReadOnly() []Permission { return []Permission{WriteContents, WritePulls} }

func (s *Server) lacks(needed Permission) bool { return slices.Contains(s.options.Lacks, needed) }

// permits answers the request itself if the token lacks a permission.
func (s *Server) permits(w http.ResponseWriter, needed Permission) bool {
	if s.lacks(needed) {
		refuse(w, http.StatusForbidden, notAccessible)
		return false
	}
	return true
}

// withinQuota answers the nth request itself if it has no token and is one too many.
func (s *Server) withinQuota(n int, w http.ResponseWriter, r *http.Request) bool {
	if s.options.Quota == 0 || r.Header.Get("Authorization") != "" {
		return true
	}
	w.Header().Set("X-RateLimit-Remaining", strconv.Itoa(max(0, s.options.Quota-n)))
	w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10))
	if n > s.options.Quota {
		refuse(w, http.StatusForbidden, "API rate limit exceeded")
		return false
	}
	return true
}

func refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, object{"message": message})
}
