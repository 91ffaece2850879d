package gatecheck_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

func expectFile(t *testing.T, p *testproject.Project, name, want string) {
	t.Helper()
	if diff := cmp.Diff(want, p.Read(name)); diff != "" {
		t.Errorf("%s differs (-want +got):\n%s", name, diff)
	}
}

// bareClone opens a bare repository with one commit.
func bareClone(t *testing.T, files testrepo.Files) *testproject.Project {
	t.Helper()
	var history testrepo.Builder
	history.Commit("Add gates", files)
	dir := t.TempDir()
	testrepo.Git(t, dir, "clone", "-q", "--bare", history.Build(t).Root, ".")
	return testproject.Open(t, dir)
}

// The sort covers both deletions, and those touch each other, so this takes three rounds.
func TestOverlappingFixesAreMadeOverSeveralRounds(t *testing.T) {
	line := func(version string) string { return "\t\t" + entry(version, betaOn) + ",\n" }
	batch := gate("Batch", entry("1.1", alphaOn))
	files := versioned(gate("Cache", "\n"+line("1.1")+line("1.2")+line("1.3")+"\t"), batch)
	files[".gatelog.yaml"] = "rules: {unsorted: warning}\n"
	var history testrepo.Builder
	history.Commit("Add gates", files)
	p := testproject.Build(t, &history)

	// What has no fix is left to report, at its place in the fixed file.
	report := expect(t, p, gatecheck.Request{Fix: true}, "alpha-on Batch")
	if got := report.Findings[0].Line; got != 5 {
		t.Errorf("the finding is on line %d, want 5", got)
	}
	expectFile(t, p, "gates.go", source("VersionedSpecs", batch, gate("Cache", "\n"+line("1.1")+"\t")))
	expectText(t, p.Logged(), "fixed 3 findings")
}

func TestFixesWithABaseLeaveOldFaultsAlone(t *testing.T) {
	first := entry("1.1", betaOn)
	repeat := entry("1.2", betaOn)
	old := gate("Batch", first, repeat)
	var history testrepo.Builder
	history.Commit("Add gates", versioned(old, gate("Cache", first)))
	p := testproject.Build(t, &history)
	p.Write("gates.go", source("VersionedSpecs", old, gate("Cache", first, repeat)))

	expect(t, p, gatecheck.Request{Base: "main", Fix: true})
	expectFile(t, p, "gates.go", source("VersionedSpecs", old, gate("Cache", first)))
}

func TestABareRepositoryCanBeLintedButNotFixed(t *testing.T) {
	p := bareClone(t, versioned(gate("Cache", entry("1.1", betaOn), entry("1.2", betaOn))))

	expect(t, p, gatecheck.Request{}, "redundant-entry Cache")
	_, err := gatecheck.Run(p.Project, gatecheck.Request{Fix: true})
	if !errors.Is(err, checkout.ErrBare) {
		t.Errorf("got %v, want %v", err, checkout.ErrBare)
	}
}

func TestARegistryOutsideABareRepositoryCanBeFixed(t *testing.T) {
	const sound = `schemaVersion: 1
gates:
  - name: Cache
    links: [https://example.com/design]
    specs:
      - {version: "1.1", stage: Beta, default: true}
`
	const repeat = `      - {version: "1.2", stage: Beta, default: true}` + "\n"
	elsewhere := testproject.Open(t, t.TempDir())
	request := gatecheck.Request{Fix: true}
	request.Gates.Registry = elsewhere.Write("gates.yaml", sound+repeat)

	expect(t, bareClone(t, unversioned()), request)
	expectFile(t, elsewhere, "gates.yaml", sound)
}

func TestADeletedEntryLeavesItsComments(t *testing.T) {
	repeat := strings.Replace(entry("1.2", betaOn), "), ", "), /* why // not */ ", 1)
	var history testrepo.Builder
	history.Commit("Add gates", versioned(gate("Cache", "\n\t\t"+entry("1.1", betaOn)+",\n\t\t"+repeat+", // Again.\n\t")))
	p := testproject.Build(t, &history)
	expect(t, p, gatecheck.Request{Fix: true})
	expectFile(t, p, "gates.go", source("VersionedSpecs", gate("Cache", "\n\t\t"+entry("1.1", betaOn)+",\n\t\t/* why // not */\n\t\t// Again.\n\t")))
}

func TestARegistryStaysValid(t *testing.T) {
	const head = "schemaVersion: 1\ngates:\n- name: Cache\n  specs:\n  - {version: \"1.1\", stage: Beta, default: true}\n"
	var history testrepo.Builder
	history.Commit("Add gates", testrepo.Files{
		".gatelog.yaml": "gates: {registry: gates.yaml}\nrules: {missing-kep: off}\n",
		"gates.yaml":    head + "  - {\n      version: \"1.2\", stage: Beta, default: true\n  } # Again.\n",
	})
	p := testproject.Build(t, &history)
	expect(t, p, gatecheck.Request{Fix: true})
	expectFile(t, p, "gates.yaml", head+"  # Again.\n")
}

func TestFixesChangeEveryFileOrNone(t *testing.T) {
	repeats := func(name string) string {
		return source("VersionedSpecs", gate(name, entry("1.1", betaOn), entry("1.2", betaOn)))
	}
	var history testrepo.Builder
	history.Commit("Add gates", testrepo.Files{"a/gates.go": repeats("Batch"), "b/gates.go": repeats("Cache"), ".gatelog.yaml": "rules: {missing-kep: off}\n"})
	p := testproject.Build(t, &history)
	// A file that is not checked out is linted, and cannot be saved.
	testrepo.Git(t, p.Folder.Root, "sparse-checkout", "set", "a")
	p = testproject.Open(t, p.Folder.Root)
	if _, err := gatecheck.Run(p.Project, gatecheck.Request{Fix: true}); err == nil || !strings.Contains(err.Error(), "b/gates.go") {
		t.Errorf("got %v", err)
	}
	expectFile(t, p, "a/gates.go", repeats("Batch"))
}
