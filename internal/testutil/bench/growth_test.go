package bench

import (
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// work is one run of gatelog on a generated input.
type work struct {
	dir  string
	args []string
	// writes is set if the run changes the working tree, which is then restored before each run.
	writes bool
}

func (w work) run(b *testing.B) cost {
	if w.writes {
		testrepo.Git(b, w.dir, "reset", "-q", "--hard")
		testrepo.Git(b, w.dir, "clean", "-qfd")
	}
	return run(b, nil, pathIn(b, "GATELOG"), append([]string{"-C", w.dir}, w.args...)...)
}

// checkOut returns a repository whose one commit has some files, and is the release v1.4.0.
func checkOut(b *testing.B, files testrepo.Files) string {
	var history testrepo.Builder
	files["go.mod"] = "module example.com/widgets\n"
	history.Tag("v1.4.0", history.Commit("Start", files))
	dir := history.Build(b).Root
	testrepo.Git(b, dir, "reset", "-q", "--hard")
	return dir
}

// BenchmarkGrowth runs each job on an input and on ten times that. "times-cpu" should be 13 at most.
func BenchmarkGrowth(b *testing.B) {
	for _, job := range []struct {
		name    string
		size    int
		prepare func(b *testing.B, size int) work
	}{
		{"saved-pulls", 2500, readSavedPulls},
		{"all-write", 30, writeWholeHistory},
		{"all", 100, printWholeHistory},
		{"fragments", 300, readFragments},
		{"merge", 300, mergeEdits},
		{"init", 200, learnForm},
		{"gates-list", 2000, listGates},
		{"gates-lint", 500, lintGates},
		{"mentions", 300, lintMentions},
		{"fold-many-files", 100, foldInManyFiles},
		{"fold-one-file", 30, foldInOneFile},
		{"notes-lint", 200, lintNotes},
		{"credit", 20, creditGates},
	} {
		b.Run(job.name, func(b *testing.B) {
			pathIn(b, "GATELOG")
			small, large := job.prepare(b, job.size), job.prepare(b, 10*job.size)
			var ofSmall, ofLarge cost
			for b.Loop() {
				ofSmall = ofSmall.plus(small.run(b))
				ofLarge = ofLarge.plus(large.run(b))
			}
			b.ReportMetric(0, "ns/op") // that would be the time of both
			b.ReportMetric(ofSmall.cpu.Seconds()/float64(b.N), "small-cpu-s")
			b.ReportMetric(ofLarge.cpu.Seconds()/float64(b.N), "large-cpu-s")
			b.ReportMetric(ofLarge.cpu.Seconds()/ofSmall.cpu.Seconds(), "times-cpu")
			b.ReportMetric(ofLarge.megabytes, "peak-MB")
		})
	}
}
