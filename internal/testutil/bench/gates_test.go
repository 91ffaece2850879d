package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

const gatesFile = "pkg/features/features.go"

func gateName(i int) string { return fmt.Sprintf("Sample%05dGate", i) }

// gateSource declares so many alpha gates as Kubernetes does, of which the first few have become beta.
func gateSource(gates, promoted int) string {
	var constants, entries strings.Builder
	for i := range gates {
		fmt.Fprintf(&constants, "\t// owner: @dev-a\n\t// kep: https://kep.k8s.io/%d\n\t//\n\t// Turns sample %[1]d on.\n", i+1)
		fmt.Fprintf(&constants, "\t%s featuregate.Feature = %[1]q\n\n", gateName(i))
		fmt.Fprintf(&entries, "\t%s: {\n", gateName(i))
		entries.WriteString("\t\t{Version: version.MustParse(\"1.4\"), Default: false, PreRelease: featuregate.Alpha},\n")
		if i < promoted {
			entries.WriteString("\t\t{Version: version.MustParse(\"1.5\"), Default: true, PreRelease: featuregate.Beta},\n")
		}
		entries.WriteString("\t},\n")
	}
	const file = "package features\n\nconst (\n%s)\n\nvar gates = map[featuregate.Feature]featuregate.VersionedSpecs{\n%s}\n"
	return fmt.Sprintf(file, &constants, &entries)
}

// gateRelease promotes every gate, by so many of its pull requests. Each note speaks of a gate, and every tenth misspells it.
func gateRelease(b *testing.B, gates, promoting, pulls int) release {
	var history testrepo.Builder
	var merges []testrepo.Mark
	start := history.Commit("Start", testrepo.Files{gatesFile: gateSource(gates, 0)})
	tip := start
	for number := 1; number <= pulls; number++ {
		files := testrepo.Files{"docs/page.md": fmt.Sprint(number)}
		if number%(pulls/promoting) == 0 {
			files[gatesFile] = gateSource(gates, gates*number/pulls)
		}
		tip = history.Commit(fmt.Sprintf("Change (#%d)", number), files, tip)
		merges = append(merges, tip)
	}
	r := release{dir: history.Build(b).Root, from: history.ID(start), to: history.ID(tip)}
	for i, merge := range merges {
		name := gateName(i % gates)
		if i%10 == 0 {
			name = strings.Replace(name, "Sample", "Smple", 1)
		}
		r.pulls = append(r.pulls, changelog.PullRequest{
			Number:      i + 1,
			Author:      "dev-a",
			Labels:      []string{"kind/feature", "sig/node"},
			Body:        fmt.Sprintf("```release-note\nPromoted the `%s` feature gate to beta.\n```", name),
			MergeCommit: history.ID(merge),
		})
	}
	return r
}

func BenchmarkGatesList(b *testing.B) {
	gatelog := pathIn(b, "GATELOG")
	for _, gates := range []int{2000, 20000} {
		b.Run(fmt.Sprint(gates), func(b *testing.B) {
			r := gateRelease(b, gates, 1, 1)
			repeat(b, nil, gatelog, "-C", r.dir, "gates", "list", "--ref", r.to)
		})
	}
}

// There are as many notes as gates, and one pull request promotes them all.
func BenchmarkNotesLint(b *testing.B) {
	gatelog := pathIn(b, "GATELOG")
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r := gateRelease(b, n, 1, n)
			repeat(b, nil, gatelog, "-C", r.dir, "notes", "lint", r.from+".."+r.to, "--prs", r.savePulls(b), "--fail-on", "never")
		})
	}
}

// One pull request in ten promotes a gate of its own.
func BenchmarkGateChanges(b *testing.B) {
	gatelog := pathIn(b, "GATELOG")
	for _, n := range []int{50, 500} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r := gateRelease(b, n, n, 10*n)
			repeat(b, nil, gatelog, "-C", r.dir, "changelog", r.from+".."+r.to, "--prs", r.savePulls(b))
		})
	}
}
