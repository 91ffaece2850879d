package bench

import (
	"cmp"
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

func listGates(b *testing.B, gates int) work {
	r := gateRelease(b, gates, 1, 1)
	return work{dir: r.dir, args: []string{"gates", "list", "--ref", r.to}}
}

func lintGates(b *testing.B, gates int) work {
	return work{dir: checkOut(b, testrepo.Files{gatesFile: gateSource(gates, 0)}), args: []string{"gates", "lint"}}
}

// lintNotes has as many notes as gates, and one pull request promotes them all.
func lintNotes(b *testing.B, notes int) work {
	r := gateRelease(b, notes, 1, notes)
	return work{dir: r.dir, args: []string{"notes", "lint", r.from + ".." + r.to, "--prs", r.savePulls(b), "--fail-on", "never"}}
}

// creditGates has so many pull requests that each change a file of 200 gates, and nine more for each that do not.
func creditGates(b *testing.B, changes int) work {
	r := gateRelease(b, 200, changes, 10*changes)
	return work{dir: r.dir, args: []string{"changelog", r.from + ".." + r.to, "--prs", r.savePulls(b)}}
}

// lintMentions gives each gate a row in a table, a sentence, a setting in a chart and a read in Go.
func lintMentions(b *testing.B, gates int) work {
	table := "| Feature | Default | Stage | Since |\n|---|---|---|---|\n"
	var sentences, settings, reads string
	for i := range gates {
		table += fmt.Sprintf("| `%s` | `false` | Alpha | 1.4 |\n", gateName(i))
		sentences += fmt.Sprintf("The `%s` feature gate is alpha, and off by default.\n\n", gateName(i))
		settings += fmt.Sprintf("  %s: true\n", gateName(i))
		reads += guardedCall(i, gateName(i))
	}
	dir := checkOut(b, testrepo.Files{
		gatesFile:           gateSource(gates, 0),
		"docs/gates.md":     table,
		"docs/guide.md":     sentences,
		"chart/values.yaml": "featureGates:\n" + settings,
		"pkg/work/work.go":  readerHead + reads,
	})
	return work{dir: dir, args: []string{"gates", "lint", "--fail-on", "never"}}
}

const readerHead = "package work\n\nimport \"example.com/widgets/pkg/features\"\n"

func guardedCall(i int, gate string) string {
	const function = "\nfunc step%d() int {\n\tif features.Enabled(features.%s) {\n\t\treturn %[1]d\n\t}\n\treturn 0\n}\n"
	return fmt.Sprintf(function, i, gate)
}

// foldReads folds so many reads of a locked gate, which are spread over some files.
func foldReads(b *testing.B, reads, perFile int) work {
	locked := strings.Replace(gateSource(1, 0), "Default: false, PreRelease: featuregate.Alpha", "Default: true, PreRelease: featuregate.GA, LockToDefault: true", 1)
	files := testrepo.Files{gatesFile: locked}
	for i := range reads {
		name := fmt.Sprintf("pkg/work/work%d.go", i/perFile)
		files[name] = cmp.Or(files[name], readerHead) + guardedCall(i, gateName(0))
	}
	return work{dir: checkOut(b, files), args: []string{"gates", "clean", gateName(0), "--release", "1.9", "--dry-run"}}
}

func foldInManyFiles(b *testing.B, reads int) work { return foldReads(b, reads, 2) }
func foldInOneFile(b *testing.B, reads int) work   { return foldReads(b, reads, reads) }
