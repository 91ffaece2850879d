package git

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Commit is one commit of a range.
type Commit struct {
	ID             string
	Parents        []string
	Author         string
	AuthorEmail    string
	CommitterEmail string
	Message        string
}

// Subject returns the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// Log returns all that commit to reaches and commit from does not, parents
// before children. An empty from excludes nothing.
func (r *Repo) Log(from, to string) ([]Commit, error) {
	args := []string{"rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format=%P%x00%an%x00%ae%x00%ce%x00%B%x00", to}
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.run(append(args, "--")...)
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for fields := range slices.Chunk(strings.Split(out, "\x00"), 5) {
		if ids := strings.Fields(fields[0]); len(fields) == 5 && len(ids) >= 2 { // "commit", the ID, the parents
			commits = append(commits, Commit{ID: ids[1], Parents: ids[2:], Author: fields[1], AuthorEmail: fields[2], CommitterEmail: fields[3], Message: fields[4]})
		}
	}
	if commits, err = r.dropReachable(commits, from); err != nil {
		return nil, err
	}
	return commits, r.checkUncut(commits)
}

// dropReachable corrects rev-list, which stops marking the ancestors of from
// once their dates look old enough, and so can list one when clocks were wrong.
func (r *Repo) dropReachable(commits []Commit, from string) ([]Commit, error) {
	if from == "" || len(commits) == 0 {
		return commits, nil
	}
	out, err := r.run("rev-list", from, "--")
	if err != nil {
		return nil, err
	}
	reachable := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		reachable[id] = true
	}
	return slices.DeleteFunc(commits, func(c Commit) bool { return reachable[c.ID] }), nil
}

// checkUncut refuses a range in which a shallow clone hides a commit's parents.
func (r *Repo) checkUncut(commits []Commit) error {
	for _, commit := range commits {
		if len(commit.Parents) > 0 {
			continue
		}
		parents, err := r.RecordedParents(commit.ID)
		if err != nil {
			return err
		}
		if len(parents) > 0 && r.IsShallow() {
			return fmt.Errorf("this shallow clone cuts the range off at %.12s; %s", commit.ID, ShallowAdvice)
		}
	}
	return nil
}

// RecordedParents returns the parents that a commit names, even those that a
// shallow clone does not hold.
func (r *Repo) RecordedParents(commit string) ([]string, error) {
	_, object, err := r.object(commit)
	header, _, _ := strings.Cut(string(object), "\n\n")
	var parents []string
	for line := range strings.SplitSeq(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, parent)
		}
	}
	return parents, err
}

// Touching returns the IDs of the commits that differ from their first parent
// below one of the included paths (anywhere, if none) and outside the excluded.
func (r *Repo) Touching(commits []Commit, include, exclude []string) (map[string]bool, error) {
	var input strings.Builder
	for _, commit := range commits {
		fmt.Fprintln(&input, strings.Join(append([]string{commit.ID}, commit.Parents[:min(1, len(commit.Parents))]...), " "))
	}
	args := []string{"diff-tree", "--stdin", "-r", "--root", "--no-renames", "--no-patch", "--"}
	for _, path := range include {
		args = append(args, ":(top)"+strings.TrimPrefix(path+"/", "./"))
		if path != "." {
			args = append(args, ":(top)"+path)
		}
	}
	for _, path := range exclude {
		args = append(args, ":(top,exclude)"+path)
	}
	out, err := r.pipe(input.String(), args...)
	touching := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		touching[id] = true
	}
	return touching, err
}

// Tag is a tag on a commit.
type Tag struct{ Name, Commit string }

// Tags returns the tags on commits, sorted by name.
func (r *Repo) Tags() ([]Tag, error) {
	out, err := r.run("for-each-ref", "--format=%(refname:strip=2) %(objecttype) %(objectname) %(*objecttype) %(*objectname)", "refs/tags")
	var tags []Tag
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		if kind, id := fields[len(fields)-2], fields[len(fields)-1]; kind == "commit" {
			tags = append(tags, Tag{Name: fields[0], Commit: id})
		} else if commit, err := r.Resolve(id); err == nil { // a tag of a tag
			tags = append(tags, Tag{Name: fields[0], Commit: commit})
		}
	}
	return tags, err
}

// Graph is the ancestry of some commits.
type Graph struct {
	index   map[string]int
	parents [][]int
	times   []int64
}

// Graph loads all that the given commits reach.
func (r *Repo) Graph(tips []string) (*Graph, error) {
	out, err := r.pipe(strings.Join(tips, "\n")+"\n", "rev-list", "--stdin", "--parents", "--timestamp", "--topo-order", "--reverse")
	if err != nil {
		return nil, err
	}
	g := &Graph{index: map[string]int{}}
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)
		seconds, _ := strconv.ParseInt(fields[0], 10, 64) // a broken date sorts first
		var parents []int
		for _, parent := range fields[2:] {
			parents = append(parents, g.index[parent])
		}
		g.index[fields[1]] = len(g.parents)
		g.parents, g.times = append(g.parents, parents), append(g.times, seconds)
	}
	return g, nil
}

// Time returns when a commit was made, in Unix seconds.
func (g *Graph) Time(commit string) int64 { return g.times[g.index[commit]] }

// Ancestry is a commit and all that it reaches.
type Ancestry struct {
	graph   *Graph
	reached []bool
}

// Ancestry returns that of one of the graph's commits.
func (g *Graph) Ancestry(commit string) Ancestry {
	reached := make([]bool, len(g.parents))
	reached[g.index[commit]] = true
	for i := g.index[commit]; i >= 0; i-- {
		if reached[i] {
			for _, parent := range g.parents[i] {
				reached[parent] = true
			}
		}
	}
	return Ancestry{graph: g, reached: reached}
}

// Has reports whether the ancestry holds commit.
func (a Ancestry) Has(commit string) bool {
	i, ok := a.graph.index[commit]
	return ok && a.reached[i]
}

// SharesBeyond reports whether a and b share a commit that base lacks.
func (a Ancestry) SharesBeyond(b, base Ancestry) bool {
	for i, reached := range a.reached {
		if reached && b.reached[i] && !base.reached[i] {
			return true
		}
	}
	return false
}
