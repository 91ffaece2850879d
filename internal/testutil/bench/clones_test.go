package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// clone returns the path of a project's clone in the folder CLONES, and skips the benchmark if it is not there.
func clone(b *testing.B, name string) string {
	dir := filepath.Join(pathIn(b, "CLONES"), name)
	if _, err := os.Stat(dir); err != nil {
		b.Skipf("CLONES has no clone called %s", name)
	}
	return dir
}

// compare runs gatelog and a peer in a clone by turns, so that a busy machine slows both alike.
// It reports the mean time of each, and how many times the peer's time gatelog takes.
func compare(b *testing.B, dir string, rounds int, args, peer []string) {
	gatelog := append([]string{pathIn(b, "GATELOG")}, args...)
	b.Chdir(dir)
	timed := func(command []string) float64 {
		start := time.Now()
		if err := exec.Command(command[0], command[1:]...).Run(); err != nil {
			b.Fatalf("%s: %v", command, err)
		}
		return time.Since(start).Seconds()
	}
	timed(peer) // this brings the clone into memory
	var own, theirs float64
	for b.Loop() {
		for range rounds {
			own += timed(gatelog)
			theirs += timed(peer)
		}
	}
	runs := float64(b.N * rounds)
	b.ReportMetric(0, "ns/op") // that would be the time of both
	b.ReportMetric(own/runs, "gatelog-s")
	b.ReportMetric(theirs/runs, "peer-s")
	b.ReportMetric(own/theirs, "times-peer")
}

func BenchmarkBesideGitCliff(b *testing.B) {
	for _, tt := range []struct{ name, clone, span, gates string }{
		{"kueue-with-gates", "kueue", "v0.18.0..v0.19.0", "--gates=true"},
		{"kueue", "kueue", "v0.18.0..v0.19.0", "--gates=false"},
		{"cluster-api", "cluster-api", "v1.13.0..v1.14.0", "--gates=false"},
		{"gardener", "gardener", "v1.148.0..v1.149.0", "--gates=false"},
	} {
		b.Run(tt.name, func(b *testing.B) {
			const rounds = 10 // one run is too short to time well
			args := []string{"changelog", tt.span, "--source", "commits", tt.gates}
			compare(b, clone(b, tt.clone), rounds, args, []string{pathIn(b, "GIT_CLIFF"), "--offline", tt.span})
		})
	}
	b.Run("cluster-api-all", func(b *testing.B) {
		args := []string{"changelog", "--all", "--source", "commits", "--gates=false"}
		compare(b, clone(b, "cluster-api"), 1, args, []string{pathIn(b, "GIT_CLIFF"), "--offline"})
	})
}

// No other tool reads gates, so the measure is one search of the Go source.
func BenchmarkBesideGitGrep(b *testing.B) {
	grep := []string{"git", "grep", "-l", "featuregate", "HEAD", "--", "*.go", ":!vendor"}
	b.Run("kueue-list", func(b *testing.B) {
		compare(b, clone(b, "kueue"), 10, []string{"gates", "list", "--ref", "HEAD"}, grep)
	})
	b.Run("kueue-lint", func(b *testing.B) {
		compare(b, clone(b, "kueue"), 3, []string{"gates", "lint", "--fail-on", "never"}, grep)
	})
	b.Run("gardener-history", func(b *testing.B) {
		compare(b, clone(b, "gardener"), 1, []string{"gates", "history"}, grep)
	})
}
