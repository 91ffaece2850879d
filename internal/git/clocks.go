package git

import (
	"slices"
	"strings"
)

// dropReachable removes the ancestors of from. rev-list stops following those once
// their dates look old enough, so it can list some if a committer's clock was wrong.
func (r *Repo) dropReachable(commits []Commit, from string) ([]Commit, error) {
	if from == "" || len(commits) == 0 {
		return commits, nil
	}
	start, err := r.Resolve(from)
	if err != nil {
		return nil, err
	}
	if r.graph != nil && !r.graph.lacks(start) {
		reachable := r.graph.Ancestry(start)
		return slices.DeleteFunc(commits, func(c Commit) bool { return reachable.Has(c.ID) }), nil
	}
	reachable, err := r.ancestorsAbove(start, r.floorOf(commits))
	return slices.DeleteFunc(commits, func(c Commit) bool { return reachable[c.ID] }), err
}

// floorOf returns a commit that every one of some commits descends from, or "" if none is found.
// None of them can be its ancestor, so no search for them needs to go further back.
func (r *Repo) floorOf(commits []Commit) string {
	listed := map[string]bool{}
	for _, c := range commits {
		listed[c.ID] = true
	}
	var below []string
	for _, c := range commits {
		if len(c.Parents) == 0 {
			return ""
		}
		if !slices.ContainsFunc(c.Parents, func(parent string) bool { return listed[parent] }) {
			below = append(below, c.Parents[0])
		}
	}
	slices.Sort(below)
	below = slices.Compact(below)
	if len(below) == 1 {
		return below[0]
	}
	floor, _ := r.run(append([]string{"merge-base", "--octopus"}, below...)...) // they may share no history
	return floor
}

// ancestorsAbove returns all that a commit reaches and floor does not, and perhaps more that it reaches.
func (r *Repo) ancestorsAbove(commit, floor string) (map[string]bool, error) {
	if commit == floor {
		return nil, nil
	}
	args := []string{"rev-list", commit}
	if floor != "" {
		args = append(args, "^"+floor)
	}
	out, err := r.run(append(args, "--")...)
	ancestors := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		ancestors[id] = true
	}
	return ancestors, err
}
