package fakegithub

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// queryField matches the fields that gatelog asks of a repository, such as
// "p12: pullRequest(number: 12". It captures the alias, the field and the first argument.
var queryField = regexp.MustCompile(`(\w+): (pullRequest|pullRequests|object)\(\w+: "?(\w+)`)

func (s *Server) serveQuery(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Query     string
		Variables struct{ Owner, Name, Cursor string }
	}
	if r.Header.Get("Authorization") == "" || json.NewDecoder(r.Body).Decode(&request) != nil {
		refuse(w, http.StatusUnauthorized, "Bad credentials")
		return
	}
	if request.Variables.Owner+"/"+request.Variables.Name != Repo {
		reply(w, http.StatusOK, object{"data": object{"repository": nil}, "errors": []object{notFound("repository")}})
		return
	}
	after, _ := strconv.Atoi(request.Variables.Cursor) // a cursor is an index, and an empty one is 0
	result := s.resolve(request.Query, after)
	if s.options.MaxBatch > 0 && result.pulls > s.options.MaxBatch {
		s.mu.Lock()
		s.stats.Timeouts++
		s.mu.Unlock()
		http.Error(w, "<html>Bad Gateway</html>", http.StatusBadGateway)
		return
	}
	time.Sleep(s.options.PerPull * time.Duration(result.pulls))
	body := object{"data": object{"repository": result.fields}}
	if len(result.errors) > 0 {
		body["errors"] = result.errors
	}
	reply(w, http.StatusOK, body)
}

// queryResult is the answer to a query, with a count of the pull requests in it.
type queryResult struct {
	fields object
	errors []object
	pulls  int
}

// resolve answers each field of a query. Lists start at the index after.
func (s *Server) resolve(query string, after int) queryResult {
	result := queryResult{fields: object{"nameWithOwner": Repo}}
	updateNode := func(p Pull) object {
		result.pulls++
		return object{"number": p.Number, "updatedAt": p.Updated}
	}
	wholeNode := func(p Pull) object {
		if p.Hidden {
			return nil
		}
		result.pulls++
		return pullNode(p, 0)
	}
	for _, match := range queryField.FindAllStringSubmatch(query, -1) {
		alias, field, argument := match[1], match[2], match[3]
		if s.lacks(ReadPulls) || field == "object" && s.lacks(ReadContents) {
			result.fields[alias] = nil
			result.errors = append(result.errors, object{"type": "FORBIDDEN", "message": notAccessible, "path": []string{"repository", alias}})
			continue
		}
		switch field {
		case "pullRequests":
			size, _ := strconv.Atoi(argument)
			result.fields[alias] = connection(s.newestFirst(), after, size, updateNode)
		case "object":
			result.fields[alias] = object{"associatedPullRequests": connection(s.holding(argument), after, 5, wholeNode)}
		case "pullRequest":
			number, _ := strconv.Atoi(argument)
			pull, ok := s.pull(number)
			if !ok {
				result.fields[alias] = nil
				result.errors = append(result.errors, notFound("repository", alias))
				continue
			}
			result.pulls++
			result.fields[alias] = pullNode(pull, after)
		}
	}
	return result
}

func notFound(path ...string) object { return object{"type": "NOT_FOUND", "path": path} }

func pullNode(p Pull, labelsAfter int) object {
	node := object{
		"number":      p.Number,
		"title":       p.Title,
		"body":        p.Body,
		"url":         p.URL,
		"merged":      !p.Unmerged,
		"headRefName": p.Branch,
		"baseRefName": p.BaseBranch,
		"repository":  object{"nameWithOwner": Repo},
		"labels":      connection(p.Labels, labelsAfter, 100, func(name string) object { return object{"name": name} }),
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

// connection returns one page of a GraphQL list.
func connection[T any](items []T, after, size int, node func(T) object) object {
	end := min(after+size, len(items))
	nodes := []object{}
	for _, item := range items[min(after, end):end] {
		nodes = append(nodes, node(item))
	}
	return object{"nodes": nodes, "pageInfo": object{"hasNextPage": end < len(items), "endCursor": strconv.Itoa(end)}}
}
