package fakegithub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

func (s *Server) restRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	route := func(method, path string, needed Permission, handler http.HandlerFunc) {
		mux.HandleFunc(method+" /repos/"+Repo+"/"+path, func(w http.ResponseWriter, r *http.Request) {
			if s.permits(w, needed) {
				handler(w, r)
			}
		})
	}
	route("GET", "pulls", ReadPulls, s.listPulls)
	route("GET", "pulls/{n}", ReadPulls, s.getPull)
	route("GET", "commits/{sha}/pulls", ReadPulls, s.listPullsOfCommit)

	route("GET", "issues/{n}/comments", ReadPulls, s.listComments)
	route("POST", "issues/{n}/comments", WritePulls, s.saveComment)
	route("PATCH", "issues/comments/{id}", WritePulls, s.saveComment)
	route("DELETE", "issues/comments/{id}", WritePulls, s.deleteComment)

	route("GET", "git/ref/tags/{tag...}", ReadContents, s.getTagRef)
	route("GET", "git/tags/{id}", ReadContents, s.getTagObject)
	route("GET", "releases", ReadContents, s.listReleases)
	route("GET", "releases/latest", ReadContents, s.getLatestRelease)
	route("GET", "releases/tags/{tag...}", ReadContents, s.getReleaseByTag)
	route("POST", "releases", WriteContents, s.saveRelease)
	route("PATCH", "releases/{id}", WriteContents, s.saveRelease)
	return mux
}

func (s *Server) listPulls(w http.ResponseWriter, r *http.Request) {
	pulls := s.newestFirst()
	if r.FormValue("sort") != "updated" {
		slices.SortFunc(pulls, func(a, b Pull) int { return b.Number - a.Number })
	}
	if r.FormValue("state") == "closed" {
		pulls = slices.DeleteFunc(pulls, func(p Pull) bool { return p.Unmerged })
	}
	pulls = page(w, r, pulls)
	time.Sleep(s.options.PerPull * time.Duration(len(pulls)))
	reply(w, http.StatusOK, restPulls(pulls))
}

func (s *Server) getPull(w http.ResponseWriter, r *http.Request) {
	number, _ := strconv.Atoi(r.PathValue("n"))
	pull, ok := s.pull(number)
	if !ok {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	time.Sleep(s.options.PerPull)
	reply(w, http.StatusOK, restPull(pull))
}

func (s *Server) listPullsOfCommit(w http.ResponseWriter, r *http.Request) {
	visible := slices.DeleteFunc(s.holding(r.PathValue("sha")), func(p Pull) bool { return p.Hidden })
	reply(w, http.StatusOK, restPulls(visible))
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
