package fakegithub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// The longest bodies that GitHub takes.
const (
	maxComment = 65536
	maxRelease = 125000
)

// Post is a comment or a release.
type Post struct {
	ID         int    `json:"id"`
	Body       string `json:"body"`
	Tag        string `json:"tag_name,omitempty"`
	Name       string `json:"name,omitempty"`
	Target     string `json:"target_commitish,omitempty"`
	Draft      bool   `json:"draft"`
	Prerelease bool   `json:"prerelease"`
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

func (s *Server) restRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	route := func(method, path string, handler http.HandlerFunc) {
		mux.HandleFunc(method+" /repos/"+Repo+"/"+path, func(w http.ResponseWriter, r *http.Request) {
			if s.options.ReadOnly && method != http.MethodGet {
				reply(w, http.StatusForbidden, object{"message": "Resource not accessible by integration"})
				return
			}
			handler(w, r)
		})
	}
	route("GET", "pulls", s.listPulls)
	route("GET", "pulls/{n}", s.getPull)
	route("GET", "commits/{sha}/pulls", s.listPullsOfCommit)

	route("GET", "issues/{n}/comments", s.listPosts(isComment))
	route("POST", "issues/{n}/comments", s.savePost(maxComment))
	route("PATCH", "issues/comments/{id}", s.savePost(maxComment))

	route("GET", "releases", s.listPosts(isRelease))
	route("POST", "releases", s.savePost(maxRelease))
	route("PATCH", "releases/{id}", s.savePost(maxRelease))
	return mux
}

func (s *Server) listPulls(w http.ResponseWriter, r *http.Request) {
	reply(w, http.StatusOK, restPulls(page(w, r, s.newestFirst())))
}

func (s *Server) getPull(w http.ResponseWriter, r *http.Request) {
	number, _ := strconv.Atoi(r.PathValue("n"))
	pull, ok := s.pull(number)
	if !ok {
		reply(w, http.StatusNotFound, object{"message": "Not Found"})
		return
	}
	time.Sleep(s.options.PerPull)
	reply(w, http.StatusOK, restPull(pull))
}

func (s *Server) listPullsOfCommit(w http.ResponseWriter, r *http.Request) {
	reply(w, http.StatusOK, restPulls(s.holding(r.PathValue("sha"))))
}

func (s *Server) listPosts(wanted func(Post) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		posts := slices.DeleteFunc(s.Posts(), func(p Post) bool { return !wanted(p) })
		reply(w, http.StatusOK, page(w, r, posts))
	}
}

// savePost creates a post, or changes one if the path has an ID. It refuses a body of over limit bytes.
func (s *Server) savePost(limit int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var post Post
		post.User.Login = "github-actions[bot]"
		id, _ := strconv.Atoi(r.PathValue("id"))
		if id > 0 {
			post = s.Posts()[id-1]
		}
		if isRelease(post) {
			post.Tag = "untagged-1" // GitHub does this too, unless the request names the tag again
		}
		if err := json.NewDecoder(r.Body).Decode(&post); err != nil || len(post.Body) > limit {
			reply(w, http.StatusUnprocessableEntity, object{"message": "Validation Failed"})
			return
		}
		if id == 0 {
			reply(w, http.StatusCreated, s.AddPost(post))
			return
		}
		s.mu.Lock()
		s.posts[id-1] = &post
		s.mu.Unlock()
		reply(w, http.StatusOK, post)
	}
}

// page returns the page of items that a request asks for, and sets the Link header if there is another.
func page[T any](w http.ResponseWriter, r *http.Request, items []T) []T {
	size := intParameter(r, "per_page", 30)
	number := intParameter(r, "page", 1)
	end := min(size*number, len(items))
	start := min(size*(number-1), end)
	if end < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?page=%d>; rel="next"`, r.Host, r.URL.Path, number+1))
	}
	return append([]T{}, items[start:end]...) // never nil, which would encode as null
}

func intParameter(r *http.Request, name string, fallback int) int {
	value, _ := strconv.Atoi(r.FormValue(name))
	return cmp.Or(value, fallback)
}

func restPulls(pulls []Pull) []object {
	objects := []object{}
	for _, pull := range pulls {
		objects = append(objects, restPull(pull))
	}
	return objects
}

func restPull(p Pull) object {
	labels := []object{}
	for _, name := range p.Labels {
		labels = append(labels, object{"name": name})
	}
	pull := object{
		"number":           p.Number,
		"title":            p.Title,
		"body":             p.Body,
		"html_url":         p.URL,
		"user":             object{"login": p.Author},
		"labels":           labels,
		"updated_at":       p.Updated,
		"merge_commit_sha": p.MergeCommit,
		"head":             object{"ref": p.Branch, "sha": p.HeadSHA},
		"base":             object{"ref": p.BaseBranch, "sha": p.BaseSHA},
	}
	if !p.Unmerged {
		pull["merged_at"] = p.Updated
	}
	return pull
}
