package prcheck_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/prcheck"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

var seven = prcheck.Request{Number: 7}

func TestADescriptionFileIsCheckedAgainstTheWorkingTree(t *testing.T) {
	f := newFixture(t, atAlpha, nil)
	request := f.describe(says("Promoted `WidgetCache` to beta."))
	result := f.check(request, "features.go:6:17 gate-claim")
	wantIn(t, lint.Text(result.Report.Findings, false), `6 | "WidgetCache"`)
	f.Write("features.go", atBeta["features.go"])
	f.check(request)
	if stats := f.server.TakeStats(); stats.Requests > 0 {
		t.Errorf("GitHub was asked %d times", stats.Requests)
	}
}

func TestADescriptionFromStandardInputTakesANumberAndLabels(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.Stdin = strings.NewReader("```release-note\nFixed a leak.\n```")
	result := f.check(prcheck.Request{BodyFile: "-", Number: 7, Labels: []string{"kind/bug"}})
	wantIn(t, result.Entry, "### Bug or Regression", "- Fixed a leak. (#7)")
}

func TestRefAndBaseOverruleWhereTheCodeIs(t *testing.T) {
	f := newFixture(t, atAlpha, atBeta)
	request := f.describe(says("NONE"))
	f.check(request)
	request.Ref = f.head
	f.check(request, "features.go:6:17 gate-change-unnoted")
	request.Base = f.head
	f.check(request)
}

func TestRunRefuses(t *testing.T) {
	f := newFixture(t, nil, nil)
	for name, c := range map[string]struct {
		request prcheck.Request
		want    error
	}{
		"no pull request":                 {prcheck.Request{}, prcheck.ErrWhichPull},
		"a missing description":           {prcheck.Request{BodyFile: "missing.md"}, fs.ErrNotExist},
		"a missing file of pull requests": {prcheck.Request{Number: 7, PullsFile: "missing.json"}, fs.ErrNotExist},
		"a number that GitHub lacks":      {seven, github.ErrNoSuchPull},
		"a missing ref":                   {prcheck.Request{BodyFile: f.tempFile(aNote), Ref: "missing"}, prcheck.ErrNoCode},
	} {
		if _, err := f.try(c.request); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestADescriptionHasALimit(t *testing.T) {
	f := newFixture(t, nil, nil)
	longest := aNote + strings.Repeat(" ", body.MaxSize-len(aNote))
	f.check(f.describe(longest))
	_, err := f.try(f.describe(longest + " "))
	wantIn(t, fmt.Sprint(err), "over the limit of 1 MiB")
}

func TestTheBaseIsGuessedOnlyFromTheUsualBranches(t *testing.T) {
	f := newFixture(t, nil, nil)
	testrepo.Git(t, f.Folder.Root, "branch", "-m", "master")
	f.check(f.describe(aNote))
	testrepo.Git(t, f.Folder.Root, "branch", "-m", "trunk")
	f.check(f.describe(aNote))
	testrepo.Git(t, f.Folder.Root, "branch", "-m", "topic")
	if _, err := f.try(f.describe(aNote)); !errors.Is(err, prcheck.ErrNoBase) {
		t.Errorf("got %v", err)
	}
}

func TestTheEntryHasTheNoteAndTheGateChanges(t *testing.T) {
	f := newFixture(t, atAlpha, atBeta)
	f.propose(says("Promoted `WidgetCache` to beta."))
	result := f.check(seven)
	wantIn(t, result.Entry, "- Promoted `WidgetCache` to beta. (#7, @dev-a)", "## Feature Gates")
	changes := result.Release.Gates
	if len(changes) != 1 || !changes[0].Promotes() || !slices.Equal(changes[0].PRs, []int{7}) {
		t.Errorf("want one promotion by #7, got %+v", changes)
	}
	if result.Merged || strings.HasPrefix(result.Entry, "# ") {
		t.Errorf("want an open pull request and an entry with no title, got %+v", result)
	}
}

func TestAMissingKEPIsReportedOnceAndCarriesTheNumber(t *testing.T) {
	f := newFixture(t, nil, testrepo.Files{"features.go": features("Caches widgets.", "PreRelease: Alpha")})
	f.propose(says("Added `WidgetCache`."))
	f.check(seven, "features.go:6:2: #7 missing-kep")
}

func TestTheTemplateIsThatOfTheBase(t *testing.T) {
	const template = ".github/pull_request_template.md"
	f := newFixture(t, testrepo.Files{template: "/sig"}, testrepo.Files{template: "Thanks."})
	f.propose(aNote)
	f.check(seven, "#7 missing-sig")
}

const (
	lenient = "rules: {missing-note: off}\n"
	broken  = "rules: {missing-note: sometimes}\n"
)

func withConfig(text string) testrepo.Files { return testrepo.Files{".gatelog.yaml": text} }

func TestAPullRequestCannotSwitchOffItsOwnCheck(t *testing.T) {
	f := newFixture(t, nil, withConfig(lenient))
	f.propose("")
	f.check(seven, "#7 missing-note")
	wantIn(t, f.Logged(), "using .gatelog.yaml as it is at the base")
}

func TestTheConfigOfTheBaseCounts(t *testing.T) {
	f := newFixture(t, withConfig(lenient), nil)
	f.propose("")
	f.check(seven)
	if strings.Contains(f.Logged(), ".gatelog.yaml") {
		t.Errorf("a config that did not change is remarked on: %s", f.Logged())
	}
}

func TestAPullRequestThatBreaksTheConfigIsTold(t *testing.T) {
	f := newFixture(t, withConfig(lenient), withConfig(broken))
	f.propose("")
	result := f.check(seven, "#7 invalid-config")
	wantIn(t, lint.Text(result.Report.Findings, false), ".gatelog.yaml:1")
}

func TestAPullRequestThatRepairsTheConfigIsHeldToTheDefaults(t *testing.T) {
	f := newFixture(t, withConfig(broken), withConfig(lenient))
	f.propose(aNote)
	f.check(seven)
	wantIn(t, f.Logged(), "warning: using the defaults, since the config at the base is broken")
	f.propose("")
	f.check(seven, "#7 missing-note")
}

func TestAConfigThatStaysBrokenIsAnError(t *testing.T) {
	f := newFixture(t, withConfig(broken), nil)
	f.propose(aNote)
	_, err := f.try(seven)
	wantIn(t, fmt.Sprint(err), ".gatelog.yaml:1")
}

// mergedAt makes #7 a pull request that says NONE, and that has merged as a commit.
func (f *fixture) mergedAt(commit string) {
	f.server.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{Number: 7, Body: says("NONE"), MergeCommit: commit}})
}

func TestAMergedPullRequestIsMeasuredFromItsFirstParent(t *testing.T) {
	f := newFixture(t, atAlpha, atBeta)
	testrepo.Git(t, f.Folder.Root, "reset", "-q", "--hard", f.head)
	f.mergedAt(f.head)
	result := f.check(seven, "features.go:6:17: #7 gate-change-unnoted")
	if !result.Merged || result.Unchecked {
		t.Errorf("want it merged and checked, got %+v", result)
	}
	wantIn(t, f.Logged(), "#7 is already merged")
}

func TestMissingCodeFailsOnlyAnOpenPullRequest(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.head = strings.Repeat("1", 40)
	f.propose(aNote)
	if _, err := f.try(seven); !errors.Is(err, prcheck.ErrNoCode) {
		t.Errorf("while it is open, got %v", err)
	}
	f.mergedAt(f.head)
	if result := f.check(seven); !result.Merged || !result.Unchecked {
		t.Errorf("want it merged and unchecked, got %+v", result)
	}
	wantIn(t, f.Logged(), "warning: "+prcheck.ErrNoCode.Error())
}

func TestAPullRequestFromAFile(t *testing.T) {
	f := newFixture(t, atAlpha, atBeta)
	file := f.tempFile(fmt.Sprintf(`[
		{"number": 7, "body": "", "merge_commit_sha": %q},
		{"number": 8, "body": "", "state": "open"}]`, f.head))
	merged := f.check(prcheck.Request{Number: 7, PullsFile: file}, "#7 missing-note", "features.go:6:17: #7 gate-change-unnoted")
	if !merged.Merged || strings.Contains(f.Logged(), "warning") {
		t.Errorf("want it merged with no warning, got %+v and %q", merged, f.Logged())
	}
	f.check(prcheck.Request{Number: 8, PullsFile: file}, "#8 missing-note")
	wantIn(t, f.Logged(), "warning: taking the working tree as the code of #8")
}

func TestABackportTakesTheNoteOfItsOriginal(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.server.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{Number: 3, Author: "dev-b", Body: aNote}})
	f.propose("Cherry pick of #3")
	wantIn(t, f.check(seven).Entry, "### Feature", "- Added a flag. (#7, @dev-a)")
}

func TestABackportIsJudgedAloneWithGitHubOutOfReach(t *testing.T) {
	f := newFixture(t, nil, nil)
	f.serve(refusesToken)
	f.check(f.describe("Cherry pick of #3"), "missing-note")
	wantIn(t, f.Logged(), "warning: judging this backport without its original")
}

func TestHaveNotesLooksOnlyForTheNote(t *testing.T) {
	f := newFixture(t, nil, nil)
	for number, description := range map[int]string{
		1: "```release-note\nfix a leak\n```",
		2: "",
		3: "```relase-note\nFixed a leak.\n```",
		4: "Cherry pick of #1",
	} {
		f.server.Put(fakegithub.Pull{PullRequest: changelog.PullRequest{Number: number, Body: description}})
	}
	report, err := prcheck.HaveNotes(t.Context(), f.Project.Project, []int{1, 2, 3, 4})
	if err != nil {
		t.Fatal(err)
	}
	wantFindings(t, report, "#2 missing-note", "#3 malformed-note")
	if _, err := prcheck.HaveNotes(t.Context(), f.Project.Project, []int{9}); !errors.Is(err, github.ErrNoSuchPull) {
		t.Errorf("for a number that GitHub lacks, got %v", err)
	}
}
