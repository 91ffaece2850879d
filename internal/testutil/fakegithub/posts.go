package fakegithub

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// The longest bodies that GitHub takes.
const (
	maxComment = 65536
	maxRelease = 125000
)

// Post is a comment or a release.
type Post struct {
	// Deleted keeps the IDs of later posts as they are.
	Deleted    bool   `json:"-"`
	ID         int    `json:"id"`
	Body       string `json:"body"`
	Tag        string `json:"tag_name,omitempty"`
	Name       string `json:"name,omitempty"`
	Target     string `json:"target_commitish,omitempty"`
	Draft      bool   `json:"draft"`
	Prerelease bool   `json:"prerelease"`
	// MakeLatest is "true" or "false" as it was last sent. Latest is what came of it.
	MakeLatest string `json:"make_latest,omitempty"`
	Latest     bool   `json:"latest,omitempty"`
	User       struct {
		Login string `json:"login"`
	} `json:"user"`
}

func isComment(post Post) bool { return post.Tag == "" }
func isRelease(post Post) bool { return post.Tag != "" }

// AddPost stores a post as it is, apart from its ID.
func (s *Server) AddPost(post Post) Post {
	s.mu.Lock()
	defer s.mu.Unlock()
	post.ID = len(s.posts) + 1
	s.posts = append(s.posts, new(post))
	return post
}

// Posts returns the comments and releases, oldest first.
func (s *Server) Posts() []Post {
	s.mu.Lock()
	defer s.mu.Unlock()
	var posts []Post
	for _, post := range s.posts {
		posts = append(posts, *post)
	}
	return posts
}

func (s *Server) postsThat(fit func(Post) bool) []Post {
	return slices.DeleteFunc(s.Posts(), func(p Post) bool { return !fit(p) })
}

func (s *Server) listComments(w http.ResponseWriter, r *http.Request) {
	reply(w, http.StatusOK, page(w, r, s.postsThat(func(p Post) bool { return isComment(p) && !p.Deleted })))
}

func (s *Server) deleteComment(w http.ResponseWriter, r *http.Request) {
	post := s.addressed(r)
	if post.Deleted {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	post.Deleted = true
	s.save(w, post)
}

func (s *Server) saveComment(w http.ResponseWriter, r *http.Request) {
	post := s.addressed(r)
	if decodePost(w, r, &post, maxComment) {
		s.save(w, post)
	}
}

// addressed returns the post whose ID is in the path, or else a new one.
func (s *Server) addressed(r *http.Request) Post {
	if id, _ := strconv.Atoi(r.PathValue("id")); id > 0 {
		return s.Posts()[id-1]
	}
	var post Post
	post.User.Login = "github-actions[bot]"
	return post
}

// decodePost sets the fields that a request has. It refuses a body of over limit bytes.
func decodePost(w http.ResponseWriter, r *http.Request, post *Post, limit int) bool {
	if err := json.NewDecoder(r.Body).Decode(post); err != nil || len(post.Body) > limit {
		refuse(w, http.StatusUnprocessableEntity, "Validation Failed")
		return false
	}
	return true
}

func (s *Server) save(w http.ResponseWriter, post Post) {
	if post.ID == 0 {
		reply(w, http.StatusCreated, s.AddPost(post))
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, other := range s.posts {
		other.Latest = other.Latest && !post.Latest
	}
	s.posts[post.ID-1] = &post
	reply(w, http.StatusOK, post)
}

// EditRelease changes some of a release's text as a browser does, which sends CRLF.
func (s *Server) EditRelease(tag, old, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, post := range s.posts {
		if post.Tag == tag {
			s.posts[i].Body = strings.NewReplacer(old, text, "\n", "\r\n").Replace(post.Body)
		}
	}
}
