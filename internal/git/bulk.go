package git

import (
	"maps"
	"slices"
	"strings"
)

// bulk is the commits of many ranges. Starting git for each would take longer than its work on all.
type bulk struct {
	commits map[string]Commit
	// changes holds, for each list of paths, what every one of the commits did below them.
	changes map[string]map[string][]FileChange
}

// ReadInBulk reads all that some tags reach and the oldest does not. Log and Changes
// then give what they gave before, and for a range within that they start no process.
func (r *Repo) ReadInBulk(tags []string, oldest string) error {
	var input strings.Builder
	for _, tag := range tags {
		input.WriteString("refs/tags/" + tag + "\n")
	}
	input.WriteString("^refs/tags/" + oldest + "\n")
	out, err := r.pipe(input.String(), "rev-list", "--stdin", "--encoding=UTF-8", "--format="+logFormat)
	if err != nil {
		return err
	}
	r.bulk = bulk{commits: map[string]Commit{}, changes: map[string]map[string][]FileChange{}}
	for _, commit := range parseLog(out) {
		r.bulk.commits[commit.ID] = commit
	}
	return nil
}

// logFromBulk returns the commits of a range in the order that git gives them, if the bulk has them all.
func (r *Repo) logFromBulk(from, to string) ([]Commit, bool) {
	if r.bulk.commits == nil || r.graph == nil || r.graph.lacks(from) || r.graph.lacks(to) {
		return nil, false
	}
	before := r.graph.Ancestry(from)
	children, ok := r.bulk.countChildren(to, before)
	if !ok {
		return nil, false
	}
	// This is git's --topo-order: a commit follows its children, and the last parent's line goes first.
	var commits []Commit
	for ready := []string{to}; len(ready) > 0; {
		commit := r.bulk.commits[ready[len(ready)-1]]
		ready = ready[:len(ready)-1]
		commits = append(commits, commit)
		for _, parent := range commit.Parents {
			children[parent]--
			if children[parent] == 0 {
				ready = append(ready, parent)
			}
		}
	}
	slices.Reverse(commits)
	return commits, true
}

// countChildren returns how many children each commit of a range has within it.
// It reports false if the range is empty, or the bulk lacks a part of it.
func (b bulk) countChildren(tip string, before Ancestry) (map[string]int, bool) {
	children := map[string]int{}
	for queue := []string{tip}; len(queue) > 0; queue = queue[1:] {
		commit, isRead := b.commits[queue[0]]
		if !isRead {
			return nil, false
		}
		for _, parent := range commit.Parents {
			if before.Has(parent) {
				continue
			}
			children[parent]++
			if children[parent] == 1 {
				queue = append(queue, parent)
			}
		}
	}
	return children, !before.Has(tip)
}

func (b bulk) hasAll(commits []Commit) bool {
	return len(commits) > 0 && !slices.ContainsFunc(commits, func(c Commit) bool { return b.commits[c.ID].ID == "" })
}

// changesInBulk is Changes for all the commits of the bulk.
func (r *Repo) changesInBulk(paths []string) (map[string][]FileChange, error) {
	key := strings.Join(paths, "\x00")
	if changes, known := r.bulk.changes[key]; known {
		return changes, nil
	}
	// Neighbours in time share most of their trees, which git then has at hand.
	commits := slices.SortedFunc(maps.Values(r.bulk.commits), func(a, b Commit) int { return b.Time.Compare(a.Time) })
	changes, err := r.diff(commits, paths)
	if err != nil {
		return nil, err
	}
	r.bulk.changes[key] = changes
	return changes, nil
}
