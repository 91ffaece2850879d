package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/pulls/prfile"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

type release struct {
	dir, from, to string
	pulls         []changelog.PullRequest
}

// newRelease merges n pull requests with bodies of 2.4 kB, a note in every fifth.
func newRelease(b *testing.B, n int) release {
	var history testrepo.Builder
	var merges []testrepo.Mark
	start := history.Commit("Start", nil)
	tip := start
	for number := 1; number <= n; number++ {
		work := history.Commit("Work", nil, tip)
		tip = history.Commit(fmt.Sprintf("Merge pull request #%d from dev-a/change", number), nil, tip, work)
		merges = append(merges, tip)
	}
	repo := history.Build(b)
	r := release{dir: repo.Root, from: history.ID(start), to: history.ID(tip)}
	for i, merge := range merges {
		r.pulls = append(r.pulls, samplePull(i+1, history.ID(merge)))
	}
	return r
}

// savePulls returns the path of a file for --prs.
func (r release) savePulls(b *testing.B) string {
	text, err := prfile.Marshal(r.pulls, nil)
	if err != nil {
		b.Fatal(err)
	}
	file := filepath.Join(b.TempDir(), "prs.jsonl")
	if err := os.WriteFile(file, text, 0o644); err != nil {
		b.Fatal(err)
	}
	return file
}

func samplePull(number int, mergeCommit string) changelog.PullRequest {
	note := "NONE"
	if number%5 == 0 {
		note = fmt.Sprintf("Fixed sample fault %d.", number)
	}
	return changelog.PullRequest{
		Number:      number,
		Author:      "dev-a",
		Labels:      []string{"kind/bug", "sig/node"},
		Body:        strings.Repeat("Some words on the change.\r\n", 88) + "```release-note\r\n" + note + "\r\n```",
		MergeCommit: mergeCommit,
	}
}

// The latency is a model: 200 ms a request, and 10 ms for each pull request in it.
func BenchmarkGitHub(b *testing.B) {
	gatelog := pathIn(b, "GATELOG")
	r := newRelease(b, 2500)
	server := fakegithub.Start(fakegithub.Options{Latency: 200 * time.Millisecond, PerPull: 10 * time.Millisecond})
	defer server.Close()
	for _, pr := range r.pulls {
		server.Put(fakegithub.Pull{PullRequest: pr})
	}
	home := b.TempDir()
	env := []string{
		"HOME=" + home,
		"XDG_CACHE_HOME=" + home,
		"GITHUB_TOKEN=sample",
		"GITHUB_API_URL=" + server.URL,
		"GITHUB_GRAPHQL_URL=",
	}
	count := func(b *testing.B, name string, args ...string) {
		server.TakeStats()
		repeat(b, env, name, args...)
		stats := server.TakeStats()
		b.ReportMetric(float64(stats.Requests)/float64(b.N), "requests")
		b.ReportMetric(float64(stats.MaxInFlight), "in-flight")
	}
	modes := []struct{ name, flag string }{{"first", "--refresh"}, {"again", "--refresh=false"}, {"offline", "--offline"}}
	for _, mode := range modes {
		b.Run(mode.name, func(b *testing.B) {
			args := []string{"-C", r.dir, "changelog", r.from + ".." + r.to, "--repo", fakegithub.Repo}
			run(b, env, gatelog, args...) // this fills the cache
			count(b, gatelog, append(args, mode.flag)...)
		})
	}
	b.Run("incumbent", func(b *testing.B) {
		// Without every one of these flags it would go to the network.
		count(b, pathIn(b, "INCUMBENT"),
			"--org", "example", "--repo", "widgets",
			"--github-base-url", server.URL+"/", "--github-upload-url", server.URL+"/",
			"--repo-path", r.dir, "--start-sha", r.from, "--end-sha", r.to,
			"--dependencies=false", "--output", filepath.Join(home, "notes.md"))
	})
}

func readSavedPulls(b *testing.B, pulls int) work {
	r := newRelease(b, pulls)
	return work{dir: r.dir, args: []string{"changelog", r.from + ".." + r.to, "--prs", r.savePulls(b)}}
}
