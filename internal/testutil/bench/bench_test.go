// Package bench measures the built program from outside. `make bench` runs it.
package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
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

// program returns the path in an environment variable, and skips the benchmark if there is none.
func program(b *testing.B, variable string) string {
	path := os.Getenv(variable)
	if path == "" {
		b.Skipf("%s is not set; use `make bench`", variable)
	}
	return path
}

// highWater matches the peak memory in /proc/PID/status: "VmHWM:  51200 kB".
var highWater = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// run runs a program, and on Linux reports its peak memory. It watches /proc,
// since the figure that wait gives includes the memory of this process.
func run(b *testing.B, env []string, name string, args ...string) {
	cmd := exec.Command(name, args...)
	var stderr bytes.Buffer
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			if err != nil {
				b.Fatalf("%v\n%s", err, &stderr)
			}
			return
		case <-time.After(10 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			if match := highWater.FindSubmatch(status); match != nil {
				kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
				b.ReportMetric(kilobytes/1000, "peak-MB")
			}
		}
	}
}

// The latency is a model: 200 ms a request, and 10 ms for each pull request in it.
func BenchmarkGitHub(b *testing.B) {
	gatelog := program(b, "GATELOG")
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
	measure := func(b *testing.B, name string, args ...string) {
		server.TakeStats()
		for b.Loop() {
			run(b, env, name, args...)
		}
		stats := server.TakeStats()
		b.ReportMetric(float64(stats.Requests)/float64(b.N), "requests")
		b.ReportMetric(float64(stats.MaxInFlight), "in-flight")
	}
	modes := []struct{ name, flag string }{{"first", "--refresh"}, {"again", "--refresh=false"}, {"offline", "--offline"}}
	for _, mode := range modes {
		b.Run(mode.name, func(b *testing.B) {
			measure(b, gatelog, "-C", r.dir, "changelog", r.from+".."+r.to, "--repo", fakegithub.Repo, mode.flag)
		})
	}
	b.Run("incumbent", func(b *testing.B) {
		// Without every one of these flags it would go to the network.
		measure(b, program(b, "INCUMBENT"),
			"--org", "example", "--repo", "widgets",
			"--github-base-url", server.URL+"/", "--github-upload-url", server.URL+"/",
			"--repo-path", r.dir, "--start-sha", r.from, "--end-sha", r.to,
			"--dependencies=false", "--output", filepath.Join(home, "notes.md"))
	})
}

func BenchmarkFile(b *testing.B) {
	gatelog := program(b, "GATELOG")
	for _, n := range []int{2500, 25000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r := newRelease(b, n)
			text, err := prfile.Marshal(r.pulls, nil)
			if err != nil {
				b.Fatal(err)
			}
			file := filepath.Join(b.TempDir(), "prs.jsonl")
			if err := os.WriteFile(file, text, 0o644); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				run(b, nil, gatelog, "-C", r.dir, "changelog", r.from+".."+r.to, "--prs", file)
			}
		})
	}
}
