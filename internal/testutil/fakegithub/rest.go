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

// Post is a comment or a release.
type Post struct {
	ID         int    `json:"id"`
	Body       string `json:"body"`
	Tag        string `json:"tag_name,omitempty"`
	Target     string `json:"target_commitish,omitempty"`
	Draft      bool   `json:"draft"`
	Prerelease bool   `json:"prerelease"`
	User       struct {
		Login string `json:"login"`
	} `json:"user"`
}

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
	route("GET", "pulls", func(w http.ResponseWriter, r *http.Request) {
		reply(w, http.StatusOK, restPulls(page(w, r, s.newestFirst())))
	})
	route("GET", "commits/{sha}/pulls", func(w http.ResponseWriter, r *http.Request) {
		reply(w, http.StatusOK, restPulls(s.holding(r.PathValue("sha"))))
	})
	route("GET", "pulls/{n}", func(w http.ResponseWriter, r *http.Request) {
		number, _ := strconv.Atoi(r.PathValue("n"))
		if pull, ok := s.pull(number); ok {
			time.Sleep(s.options.PerPull)
			reply(w, http.StatusOK, restPulls([]Pull{pull})[0])
		} else {
			reply(w, http.StatusNotFound, object{"message": "Not Found"})
		}
	})
	for _, kind := range []struct {
		list, item string
		limit      int
	}{{"issues/{n}/comments", "issues/comments/{id}", 65536}, {"releases", "releases/{id}", 125000}} {
		route("GET", kind.list, func(w http.ResponseWriter, r *http.Request) {
			reply(w, http.StatusOK, page(w, r, slices.DeleteFunc(s.Posts(), func(p Post) bool { return (p.Tag != "") != (kind.list == "releases") })))
		})
		route("POST", kind.list, s.savePost(kind.limit))
		route("PATCH", kind.item, s.savePost(kind.limit))
	}
	return mux
}

func (s *Server) savePost(limit int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var post Post
		post.User.Login = "github-actions[bot]"
		id, _ := strconv.Atoi(r.PathValue("id"))
		if id > 0 {
			if post = s.Posts()[id-1]; post.Tag != "" {
				post.Tag = "untagged-1" // as GitHub does, unless the tag is sent again
			}
		}
		switch {
		case json.NewDecoder(r.Body).Decode(&post) != nil || len(post.Body) > limit:
			reply(w, http.StatusUnprocessableEntity, object{"message": "Validation Failed"})
		case id == 0:
			reply(w, http.StatusCreated, s.AddPost(post))
		default:
			s.mu.Lock()
			s.posts[id-1] = &post
			s.mu.Unlock()
			reply(w, http.StatusOK, post)
		}
	}
}

func page[T any](w http.ResponseWriter, r *http.Request, items []T) []T {
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	number, _ := strconv.Atoi(r.FormValue("page"))
	size, number = cmp.Or(size, 30), cmp.Or(number, 1)
	end := min(size*number, len(items))
	if end < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?page=%d>; rel="next"`, r.Host, r.URL.Path, number+1))
	}
	return append([]T{}, items[min(size*(number-1), end):end]...)
}

func restPulls(pulls []Pull) []object {
	objects := []object{}
	for _, p := range pulls {
		labels := []object{}
		for _, name := range p.Labels {
			labels = append(labels, object{"name": name})
		}
		pull := object{
			"number": p.Number, "title": p.Title, "body": p.Body, "html_url": p.URL, "user": object{"login": p.Author},
			"labels": labels, "updated_at": p.Updated, "merge_commit_sha": p.MergeCommit,
			"head": object{"ref": p.Branch, "sha": p.HeadSHA}, "base": object{"ref": p.BaseBranch, "sha": p.BaseSHA},
		}
		if !p.Unmerged {
			pull["merged_at"] = p.Updated
		}
		objects = append(objects, pull)
	}
	return objects
}
