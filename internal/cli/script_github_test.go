package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gatelog/gatelog/internal/pulls/prfile"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

type servers struct{ current *fakegithub.Server }

// scriptGitHub runs a fake GitHub for a script:
//
//	github serve FILE [PERMISSION...]  starts it, for a token that lacks those permissions
//	github put FILE                    changes its pull requests
//	github post JSON                   adds a comment or a release
//	github edit TAG OLD NEW            changes the text of a release
//	github tag NAME COMMIT             adds a tag
//	github posts|releases|requests     prints what it has seen
func scriptGitHub(ts *testscript.TestScript, _ bool, args []string) {
	server, _ := ts.Value("servers").(*servers)
	switch args[0] {
	case "serve":
		server.current = serveGitHub(ts, args[2:])
		putPulls(ts, server.current, args[1])
	case "put":
		putPulls(ts, server.current, args[1])
	case "post":
		var post fakegithub.Post
		ts.Check(json.Unmarshal([]byte(args[1]), &post))
		server.current.AddPost(post)
	case "edit":
		server.current.EditRelease(args[1], args[2], args[3])
	case "tag":
		server.current.PutTag(args[1], args[2])
	case "posts":
		for _, post := range server.current.Posts() {
			fmt.Fprintf(ts.Stdout(), "post %d by %s tag=%s draft=%v\n%s\n", post.ID, post.User.Login, post.Tag, post.Draft, post.Body)
		}
	case "releases":
		for _, post := range server.current.Posts() {
			fmt.Fprintf(ts.Stdout(), "%s target=%s make_latest=%s\n", post.Tag, post.Target, post.MakeLatest)
		}
	case "requests":
		fmt.Fprintln(ts.Stdout(), server.current.TakeStats().Requests)
	default:
		ts.Fatalf("github has no %s", args[0])
	}
}

func serveGitHub(ts *testscript.TestScript, lacks []string) *fakegithub.Server {
	options := fakegithub.Options{Fault: refuseExpiredToken}
	for _, permission := range lacks {
		options.Lacks = append(options.Lacks, fakegithub.Permission(permission))
	}
	server := fakegithub.Start(options)
	ts.Defer(server.Close)
	ts.Setenv("GITHUB_API_URL", server.URL)
	ts.Setenv("GITHUB_TOKEN", "test-token")
	return server
}

func refuseExpiredToken(_ int, w http.ResponseWriter, r *http.Request) bool {
	refused := r.Header.Get("Authorization") == "Bearer expired-token"
	if refused {
		w.WriteHeader(http.StatusUnauthorized)
	}
	return refused
}

func putPulls(ts *testscript.TestScript, server *fakegithub.Server, file string) {
	for line := range strings.Lines(os.Expand(ts.ReadFile(file), ts.Getenv)) {
		var record struct {
			prfile.Record
			Updated time.Time `json:"updated_at"`
		}
		ts.Check(json.Unmarshal([]byte(line), &record))
		server.Put(fakegithub.Pull{PullRequest: record.PullRequest(), Updated: record.Updated, BaseSHA: record.Base.SHA, HeadSHA: record.Head.SHA})
	}
}
