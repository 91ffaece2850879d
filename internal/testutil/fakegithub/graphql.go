package fakegithub

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// queryField matches the fields that gatelog asks of a repository.
var queryField = regexp.MustCompile(`(\w+): (pullRequest|pullRequests|object)\(\w+: "?(\w+)`)

func (s *Server) serveQuery(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Query     string
		Variables struct{ Owner, Name, Cursor string }
	}
	if r.Header.Get("Authorization") == "" || json.NewDecoder(r.Body).Decode(&request) != nil {
		reply(w, http.StatusUnauthorized, object{"message": "Bad credentials"})
		return
	}
	if request.Variables.Owner+"/"+request.Variables.Name != Repo {
		reply(w, http.StatusOK, object{"data": object{"repository": nil}, "errors": []object{{"type": "NOT_FOUND", "path": []string{"repository"}}}})
		return
	}
	after, _ := strconv.Atoi(request.Variables.Cursor)
	fields, errs, served := object{"nameWithOwner": Repo}, []object{}, 0
	node := func(p Pull) object { served++; return pullNode(p, 0) }
	for _, match := range queryField.FindAllStringSubmatch(request.Query, -1) {
		alias, argument := match[1], match[3]
		number, _ := strconv.Atoi(argument)
		switch match[2] {
		case "pullRequests":
			fields[alias] = connection(s.newestFirst(), after, number, func(p Pull) object { served++; return object{"number": p.Number, "updatedAt": p.Updated} })
		case "object":
			fields[alias] = object{"associatedPullRequests": connection(s.holding(argument), after, 5, node)}
		default:
			if pull, ok := s.pull(number); ok {
				served++
				fields[alias] = pullNode(pull, after)
			} else {
				fields[alias], errs = nil, append(errs, object{"type": "NOT_FOUND", "path": []string{"repository", alias}})
			}
		}
	}
	if s.options.MaxBatch > 0 && served > s.options.MaxBatch {
		http.Error(w, "<html>Bad Gateway</html>", http.StatusBadGateway)
		return
	}
	time.Sleep(s.options.PerPull * time.Duration(served))
	body := object{"data": object{"repository": fields}}
	if len(errs) > 0 {
		body["errors"] = errs
	}
	reply(w, http.StatusOK, body)
}

func pullNode(p Pull, labelsAfter int) object {
	node := object{
		"number": p.Number, "title": p.Title, "body": p.Body, "url": p.URL, "merged": !p.Unmerged,
		"headRefName": p.Branch, "baseRefName": p.BaseBranch, "repository": object{"nameWithOwner": Repo},
		"labels": connection(p.Labels, labelsAfter, 100, func(name string) object { return object{"name": name} }),
	}
	if p.MergeCommit != "" {
		node["mergeCommit"] = object{"oid": p.MergeCommit}
	}
	if login, isBot := strings.CutSuffix(p.Author, "[bot]"); isBot {
		node["author"] = object{"__typename": "Bot", "login": login}
	} else if login != "ghost" {
		node["author"] = object{"__typename": "User", "login": login}
	}
	return node
}

func connection[T any](items []T, after, size int, node func(T) object) object {
	end, nodes := min(after+size, len(items)), []object{}
	for _, item := range items[min(after, end):end] {
		nodes = append(nodes, node(item))
	}
	return object{"nodes": nodes, "pageInfo": object{"hasNextPage": end < len(items), "endCursor": strconv.Itoa(end)}}
}
