package versions

import (
	"slices"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// cut is a minor version that is not out yet, and is being finished on a branch of its own.
type cut struct {
	// line is zero if there is none.
	line tagname.Line
	// end is its last pre-release, or else the tip of its branch. The changelog of the version after it starts there.
	end git.Tag
}

// following returns the line that the trunk is on its way to.
func (c cut) following() tagname.Line { return tagname.NewLine(c.line.Major, c.line.Minor+1) }

// findCut returns the highest version that has branched off before the timeline's commit, and is not out yet.
func (s *Scheme) findCut(t *Timeline, branch string) (cut, error) {
	released := t.Minors()
	_, isTagged := t.atHead()
	if released == nil || !t.maintained(branch).IsZero() || isTagged && !git.IsTrunk(branch) {
		return cut{}, nil
	}
	newest := released[len(released)-1].Line()
	var found cut
	if tag := t.lines[len(t.lines)-1].anchor(); newest.Before(tag.Line()) && t.isAside(tag, branch) {
		found = cut{line: tag.Line(), end: tag.Tag}
	}
	branches, err := s.repo.Branches()
	if err != nil {
		return cut{}, err
	}
	for _, other := range branches {
		line, _ := t.parseOwn(other.Name)
		if !t.isReleaseBranch(other) || !isNextOrBegun(t, newest, line) || !found.line.IsZero() && !found.line.Before(line) {
			continue
		}
		graph, err := s.repo.Graph(t.head, other.Commit)
		if err != nil {
			return cut{}, err
		}
		isMergedBack := graph.Ancestry(t.head).Has(other.Commit) && !graph.FirstParents(t.head).Has(other.Commit)
		if isMergedBack || graph.Ancestry(other.Commit).Has(t.head) {
			continue
		}
		found = cut{line: line, end: git.Tag(other)}
		if own := t.line(line); own != nil {
			found.end = own.anchor().Tag
		}
	}
	return found, nil
}

// isAside reports whether a pre-release was made on another branch than that of the timeline's commit.
func (t *Timeline) isAside(tag Tag, branch string) bool {
	if git.IsTrunk(branch) {
		return !t.holds(tag) && !t.isAhead(tag)
	}
	// A branch that holds an earlier pre-release may have been made to finish that version.
	return !slices.ContainsFunc(t.line(tag.Line()), t.holds) && !t.isAhead(tag)
}

// isNextOrBegun reports whether a line directly follows the newest release, or has a pre-release.
// A branch with any other number may be named after the Kubernetes version that it supports.
func isNextOrBegun(t *Timeline, newest, line tagname.Line) bool {
	return line == tagname.NewLine(newest.Major, newest.Minor+1) || newest.Before(line) && t.line(line) != nil
}
