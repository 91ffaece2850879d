package git

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Graph is the ancestry of some commits.
type Graph struct {
	tips []string
	// index gives a commit's position in the slices below. Parents come before their children.
	index   map[string]int
	parents [][]int
	times   []int64
	// ancestries are filled in as they are asked for.
	ancestries []Ancestry
}

// Graph loads all that the given commits reach. The repository keeps it, and
// walks history again only for a commit that it lacks.
func (r *Repo) Graph(tips ...string) (*Graph, error) {
	if r.graph != nil {
		if !slices.ContainsFunc(tips, r.graph.lacks) {
			return r.graph, nil
		}
		tips = slices.Concat(r.graph.tips, tips)
	}
	input := strings.Join(tips, "\n") + "\n"
	out, err := r.pipe(input, "rev-list", "--stdin", "--parents", "--timestamp", "--topo-order", "--reverse")
	if err != nil {
		return nil, err
	}
	g := &Graph{tips: tips, index: map[string]int{}}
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
	g.ancestries = make([]Ancestry, len(g.parents))
	r.graph = g
	return g, nil
}

func (g *Graph) lacks(commit string) bool {
	_, has := g.index[commit]
	return !has
}

// Time returns when a commit was made, in Unix seconds.
func (g *Graph) Time(commit string) int64 { return g.times[g.index[commit]] }

// Precedes reports whether commit a is an ancestor of another commit b.
func (g *Graph) Precedes(a, b string) bool {
	older, isKnown := g.index[a]
	newer := g.index[b]
	return isKnown && older < newer && g.ancestryAt(newer).has(older)
}

// Ancestry is a commit and all that it reaches.
type Ancestry struct {
	graph *Graph
	// reached has one bit for each commit of the graph.
	reached []uint64
}

// Ancestry returns the ancestry of one of the graph's commits.
func (g *Graph) Ancestry(commit string) Ancestry { return g.ancestryAt(g.index[commit]) }

func (g *Graph) ancestryAt(tip int) Ancestry {
	if known := g.ancestries[tip]; known.graph != nil {
		return known
	}
	a := Ancestry{graph: g, reached: make([]uint64, len(g.parents)/64+1)}
	a.add(tip)
	// Parents have lower indexes, so one pass downwards finds them all.
	for i := tip; i >= 0; i-- {
		if a.has(i) {
			for _, parent := range g.parents[i] {
				a.add(parent)
			}
		}
	}
	g.ancestries[tip] = a
	return a
}

// FirstParents returns a commit's own line of history, without what was merged into it.
func (g *Graph) FirstParents(commit string) Ancestry {
	a := Ancestry{graph: g, reached: make([]uint64, len(g.parents)/64+1)}
	for next := []int{g.index[commit]}; len(next) > 0; next = g.parents[next[0]] {
		a.add(next[0])
	}
	return a
}

func (a Ancestry) add(i int)      { a.reached[i/64] |= 1 << (i % 64) }
func (a Ancestry) has(i int) bool { return a.reached[i/64]&(1<<(i%64)) != 0 }

// Has reports whether the ancestry holds commit.
func (a Ancestry) Has(commit string) bool {
	i, ok := a.graph.index[commit]
	return ok && a.has(i)
}

// Shared counts the commits that both a and b hold.
func (a Ancestry) Shared(b Ancestry) int {
	count := 0
	for i, word := range a.reached {
		count += bits.OnesCount64(word & b.reached[i])
	}
	return count
}

// SharesBeyond reports whether a and b share a commit that base lacks.
func (a Ancestry) SharesBeyond(b, base Ancestry) bool {
	for i, word := range a.reached {
		if word&b.reached[i]&^base.reached[i] != 0 {
			return true
		}
	}
	return false
}
