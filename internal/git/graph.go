package git

import (
	"strconv"
	"strings"
)

// Graph is the ancestry of some commits.
type Graph struct {
	// index gives a commit's place in the slices below. Parents come before their children.
	index   map[string]int
	parents [][]int
	times   []int64
}

// Graph loads all that the given commits reach.
func (r *Repo) Graph(tips []string) (*Graph, error) {
	input := strings.Join(tips, "\n") + "\n"
	out, err := r.pipe(input, "rev-list", "--stdin", "--parents", "--timestamp", "--topo-order", "--reverse")
	if err != nil {
		return nil, err
	}
	g := &Graph{index: map[string]int{}}
	for line := range strings.Lines(out) {
		fields := strings.Fields(line)                    // the time, the ID, then the parents
		seconds, _ := strconv.ParseInt(fields[0], 10, 64) // a broken date sorts first
		var parents []int
		for _, parent := range fields[2:] {
			parents = append(parents, g.index[parent])
		}
		g.index[fields[1]] = len(g.parents)
		g.parents = append(g.parents, parents)
		g.times = append(g.times, seconds)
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

// Ancestry returns the ancestry of one of the graph's commits.
func (g *Graph) Ancestry(commit string) Ancestry {
	reached := make([]bool, len(g.parents))
	reached[g.index[commit]] = true
	// Parents have lower indexes, so one pass downwards finds them all.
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
