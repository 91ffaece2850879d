package release_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// number is a release, however it is spelt. Its candidate is zero for a final one, and -1 for a mark that opens development.
type number struct{ minor, patch, candidate int }

type scheme struct {
	prefix string
	// final takes the minor version and the patch, and candidate its own number.
	final, candidate, mark string
}

func (s scheme) spell(n number) string {
	name := s.prefix + fmt.Sprintf(s.final, n.minor, n.patch)
	switch {
	case n.candidate < 0:
		return name + s.mark
	case n.candidate > 0:
		return name + fmt.Sprintf(s.candidate, n.candidate)
	}
	return name
}

var schemes = []scheme{
	{"v", "1.%d.%d", "-rc.%d", "-devel"},
	{"", "0.%d.%d", "-rc%d", "-dev"},
	{"api/v", "2.%d.%d", "-beta.%d", "-devel"},
	{"widget-", "1.%d0.%d", "-RC%d", "-dev"},
	{"", "2026.%02d.%02d", "-pre%d", "-dev"},
	{"v", "%d.0.%d", "-alpha%d", "-devel"},
}

// branch is the trunk, or the branch of one minor version.
type branch struct {
	tip testrepo.Mark
	// reached are the pull requests that it holds.
	reached []int
	next    number
}

// story is a history whose tags have no spelling yet.
type story struct {
	// parents[i] is that of the commit of pull request i+1. The first commit is of none.
	parents []testrepo.Mark
	tags    map[number]testrepo.Mark
	reached map[number][]int
}

func (s *story) land(b *branch) {
	s.parents = append(s.parents, b.tip)
	b.tip = testrepo.Mark(len(s.parents) + 1)
	b.reached = append(slices.Clone(b.reached), len(s.parents))
}

func (s *story) tag(b *branch, n number) {
	s.tags[n] = b.tip
	s.reached[n] = b.reached
}

func (s *story) release(b *branch) {
	s.tag(b, number{minor: b.next.minor, patch: b.next.patch})
	b.next = number{minor: b.next.minor, patch: b.next.patch + 1}
}

// drawStory starts at 8, so that numbers grow from one digit to two.
func drawStory(t *rapid.T) *story {
	s := &story{tags: map[number]testrepo.Mark{}, reached: map[number][]int{}}
	trunk := &branch{tip: 1, next: number{minor: 8}}
	branches := []*branch{trunk}
	s.release(trunk)
	for range rapid.IntRange(5, 30).Draw(t, "events") {
		b := branches[rapid.IntRange(0, len(branches)-1).Draw(t, "branch")]
		switch rapid.SampledFrom([]string{"land", "land", "release", "candidate", "minor", "branch"}).Draw(t, "event") {
		case "land":
			s.land(b)
		case "release":
			s.land(b)
			s.release(b)
		case "candidate":
			s.land(b)
			b.next.candidate = max(b.next.candidate, 8) + 1
			s.tag(b, b.next)
		case "minor":
			s.land(trunk)
			trunk.next = number{minor: trunk.next.minor + 1}
			s.tag(trunk, number{minor: trunk.next.minor, candidate: -1})
		case "branch":
			cut := *trunk
			branches = append(branches, &cut)
			s.land(&cut)
			s.release(&cut)
			trunk.next = number{minor: trunk.next.minor + 1}
		}
	}
	return s
}

// told is what a changelog says of a release.
type told struct {
	Previous number
	PRs      []int
}

func (s *story) tell(t *testing.T, spelling scheme) map[number]told {
	var history testrepo.Builder
	first := history.Commit("Start", testrepo.Files{".gatelog.yaml": fmt.Sprintf("tags: {prefix: %q}\nnotes: {from: [titles]}", spelling.prefix)})
	history.Tag("other/v7.7.7", first)
	for i, parent := range s.parents {
		history.Commit(fmt.Sprintf("Change %[1]d (#%[1]d)", i+1), nil, parent)
	}
	numbers := map[string]number{}
	for n, commit := range s.tags {
		history.Tag(spelling.spell(n), commit)
		numbers[spelling.spell(n)] = n
	}
	p := testproject.Build(t, &history)
	defer p.Folder.Close()
	request := release.ChangelogRequest{
		Request: release.Request{Pulls: pulls.Options{From: pulls.FromCommits}, SkipGates: true, SkipDependencies: true},
		Output:  &release.Output{Format: "json"},
	}
	files, err := release.WholeChangelog(t.Context(), p.Project, request, true)
	if err != nil {
		t.Fatal(err)
	}
	var whole struct {
		Releases []struct {
			Version, Previous string
			Notes             []struct{ PR int }
		}
	}
	if err := json.Unmarshal(files[0].New, &whole); err != nil {
		t.Fatal(err)
	}
	all := map[number]told{}
	for _, r := range whole.Releases {
		one := told{Previous: numbers[r.Previous]}
		for _, note := range r.Notes {
			if note.PR != 0 {
				one.PRs = append(one.PRs, note.PR)
			}
		}
		all[numbers[r.Version]] = one
	}
	return all
}

func TestEachPullRequestIsInOneFinalReleaseUnderAnyScheme(outer *testing.T) {
	property.Check(outer, 30, func(t *rapid.T) {
		s := drawStory(t)
		first := s.tell(outer, rapid.SampledFrom(schemes).Draw(t, "scheme"))
		renamed := s.tell(outer, rapid.SampledFrom(schemes).Draw(t, "other scheme"))
		if diff := cmp.Diff(first, renamed, cmp.AllowUnexported(number{})); diff != "" {
			t.Fatalf("other names give another changelog:\n%s", diff)
		}
		for last := range maps.Keys(s.tags) {
			if last.candidate != 0 {
				continue
			}
			times := map[int]int{}
			for n := last; n != (number{}); n = first[n].Previous {
				if n.candidate != 0 {
					t.Fatalf("a final release starts at %v", n)
				}
				for _, pr := range first[n].PRs {
					times[pr]++
				}
			}
			for _, pr := range s.reached[last] {
				if times[pr] != 1 {
					t.Fatalf("#%d is in %d releases up to %v: %v", pr, times[pr], last, first)
				}
			}
		}
	})
}
