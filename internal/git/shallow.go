package git

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// ShallowAdvice says how to get the history that a shallow clone lacks.
const ShallowAdvice = "run `git fetch --unshallow --tags`, or set `fetch-depth: 0` on actions/checkout"

// IsShallow reports whether history is cut off.
func (r *Repo) IsShallow() bool { return r.shallow }

// checkUncut refuses a range in which the clone hides a commit's parents.
func (r *Repo) checkUncut(commits []Commit) error {
	for _, commit := range commits {
		if len(commit.Parents) > 0 {
			continue
		}
		hidden, err := r.RecordedParents(commit.ID)
		switch {
		case err != nil:
			return err
		case len(hidden) == 0:
		case r.IsShallow():
			return fmt.Errorf("this shallow clone cuts the range off at %.12s; %s", commit.ID, ShallowAdvice)
		default:
			return fmt.Errorf("a graft cuts the range off at %.12s; remove it from .git/info/grafts", commit.ID)
		}
	}
	return nil
}

// checkStartUncut refuses a range whose commits may be ancestors of its start,
// where a shallow clone hides those. They would be taken for new.
func (r *Repo) checkStartUncut(commits []Commit, from, to string) error {
	if from == "" || len(commits) == 0 || !r.IsShallow() {
		return nil
	}
	out, err := r.run("rev-list", "--max-parents=0", "--format="+logFormat, from, "--")
	if err != nil {
		return err
	}
	for _, edge := range parseLog(out) {
		hides, err := r.mayHide(edge, commits, to)
		if err != nil {
			return err
		}
		if hides {
			return fmt.Errorf("this shallow clone cuts off what came before %.12s, so the start of the range is not known; %s", edge.ID, ShallowAdvice)
		}
	}
	return nil
}

// mayHide reports whether one of some commits may be an ancestor of a commit at the edge of the clone.
// That is ruled out for one that descends from it, or that was made after it.
func (r *Repo) mayHide(edge Commit, commits []Commit, to string) (bool, error) {
	older := slices.DeleteFunc(slices.Clone(commits), func(c Commit) bool { return c.Time.After(edge.Time) })
	hidden, err := r.RecordedParents(edge.ID)
	if err != nil || len(hidden) == 0 || len(older) == 0 {
		return false, err
	}
	descendants, err := r.run("rev-list", "--ancestry-path", to, "^"+edge.ID, "--")
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(older, func(c Commit) bool { return !strings.Contains(descendants, c.ID) }), nil
}

// Deepen fetches more of the history of some commits into a shallow clone, back
// to some time before the clone's oldest commit. A depth would not do: counted
// from one commit, it can end in the middle of another's history, and cut that off.
func (r *Repo) Deepen(by time.Duration, commits ...string) error {
	out, err := r.run(slices.Concat([]string{"rev-list", "--format=" + logFormat, "--all"}, commits, []string{"--"})...)
	if err != nil {
		return err
	}
	oldest := slices.MinFunc(parseLog(out), func(a, b Commit) int { return a.Time.Compare(b.Time) })
	return r.fetch("--shallow-since="+oldest.Time.Add(-by).Format(time.RFC3339), commits...)
}
