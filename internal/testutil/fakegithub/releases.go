package fakegithub

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// maxListed is how many releases GitHub is sure to list.
const maxListed = 1000

// tagObjectMark starts the ID of an annotated tag, and the rest is that of its commit.
const tagObjectMark = "tag-of-"

// PutTag gives the repository an annotated tag.
func (s *Server) PutTag(name, commit string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tags[name] = commit
}

func (s *Server) getTagRef(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	commit, ok := s.tags[r.PathValue("tag")]
	if !ok {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	reply(w, http.StatusOK, object{"object": object{"type": "tag", "sha": tagObjectMark + commit}})
}

func (s *Server) getTagObject(w http.ResponseWriter, r *http.Request) {
	commit := strings.TrimPrefix(r.PathValue("id"), tagObjectMark)
	reply(w, http.StatusOK, object{"object": object{"type": "commit", "sha": commit}})
}

// listReleases lists the newest first.
func (s *Server) listReleases(w http.ResponseWriter, r *http.Request) {
	if intParameter(r, "page", 1)*intParameter(r, "per_page", 30) > maxListed {
		refuse(w, http.StatusUnprocessableEntity, "Only the first 1000 results are available.")
		return
	}
	releases := s.postsThat(isRelease)
	slices.Reverse(releases)
	reply(w, http.StatusOK, page(w, r, releases))
}

func (s *Server) getLatestRelease(w http.ResponseWriter, _ *http.Request) {
	replyWithFirst(w, s.postsThat(func(p Post) bool { return p.Latest }))
}

// getReleaseByTag finds no drafts.
func (s *Server) getReleaseByTag(w http.ResponseWriter, r *http.Request) {
	replyWithFirst(w, s.postsThat(func(p Post) bool { return p.Tag == r.PathValue("tag") && !p.Draft }))
}

func replyWithFirst(w http.ResponseWriter, posts []Post) {
	if len(posts) == 0 {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	reply(w, http.StatusOK, posts[0])
}

func (s *Server) saveRelease(w http.ResponseWriter, r *http.Request) {
	old := s.addressed(r)
	post := old
	// GitHub forgets the tag of a draft, unless the request names it again.
	post.Tag, post.Target, post.MakeLatest = "untagged-1", "", ""
	if !decodePost(w, r, &post, maxRelease) {
		return
	}
	if slices.Contains(s.options.Unpushed, post.Target) {
		refusal := object{"resource": "Release", "code": "invalid", "field": "target_commitish"}
		reply(w, http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{refusal}})
		return
	}
	if post.Target != "" && !s.permits(w, WriteWorkflows) {
		return
	}
	post.Target = cmp.Or(post.Target, old.Target, "main")
	post.Latest = !post.Draft && !post.Prerelease && post.MakeLatest != "false"
	s.save(w, post)
}
