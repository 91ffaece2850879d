package versions

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

var (
	plainBranch = regexp.MustCompile(`^(?:release[-/]v?|v|stable[-/])?(\d+\.\d+)(?:\.x)?$`)
	// ownedBranch matches "widget-release-1.2" and "release/widget/v1.2".
	ownedBranch = regexp.MustCompile(`^(.*release.*?)[-/]v?(\d+\.\d+)(?:\.x)?$`)
)

// IsLasting reports whether a branch is one that changes land on, by its name.
func IsLasting(branch string) bool { return plainBranch.MatchString(branch) || isTrunk(branch) }

func isTrunk(branch string) bool {
	return slices.Contains([]string{"main", "master", "trunk", "develop"}, branch)
}

// parseBranch returns the line in the name of a release branch, or zero. It is
// sure unless the name may as well be that of a topic, or of another component's branch.
func parseBranch(branch, tagPrefix string) (number tagname.Line, isSure bool) {
	if match := plainBranch.FindStringSubmatch(branch); match != nil {
		number, _ = tagname.ParseLine(match[1]) // zero if it is too large
		return number, true
	}
	match := ownedBranch.FindStringSubmatch(branch)
	if match == nil {
		return tagname.Line{}, false
	}
	number, _ = tagname.ParseLine(match[2])
	owner := strings.Trim(strings.Replace(match[1], "release", "", 1), "-/")
	return number, owner != "" && owner == strings.Trim(strings.TrimSuffix(tagPrefix, "v"), "-/")
}

// maintained returns the line that the commit's branch maintains, or zero if it is no release branch.
func (t *Timeline) maintained(branch string) tagname.Line {
	number, isSure := parseBranch(branch, t.prefix)
	if number.IsZero() {
		return number
	}
	if slices.ContainsFunc(t.line(number), t.holds) {
		return number
	}
	if !isSure {
		return tagname.Line{}
	}
	if t.lines == nil {
		return number
	}
	// Where the tags are v0.N, the branch may be named after the gates' 1.N.
	nearest := t.lines[t.nearestOf(t.lines)].number()
	isSameOrNext := number.Minor == nearest.Minor || number.Minor == nearest.Minor+1
	if number.Major != nearest.Major && number.Minor > 0 && isSameOrNext && t.line(number) == nil {
		return tagname.NewLine(nearest.Major, number.Minor)
	}
	return number
}

// branchOf returns the branch that a ref names. For a commit that is checked
// out by itself, it is the release branch that ends there, if no trunk does.
func (t *Timeline) branchOf(repo *git.Repo, ref string) string {
	if branch := repo.Branch(ref); branch != "" {
		return branch
	}
	branches, _ := repo.Branches() // with none, the tags must tell
	found := ""
	for _, branch := range branches {
		switch {
		case branch.Commit != t.head:
		case isTrunk(branch.Name):
			return branch.Name
		case !t.maintained(branch.Name).IsZero():
			found = branch.Name
		}
	}
	return found
}

// hasReleaseBranches looks at the branches, and, since a clone may lack those, for a patch that was made on one.
func (t *Timeline) hasReleaseBranches(branches []git.BranchTip) bool {
	return slices.ContainsFunc(branches, t.isReleaseBranch) || slices.ContainsFunc(t.lines, t.isPatchedAside)
}

func (t *Timeline) isReleaseBranch(branch git.BranchTip) bool {
	number, isSure := parseBranch(branch.Name, t.prefix)
	if l := t.line(number); l != nil && l.isReleased() {
		return true
	}
	// Where tags have a prefix, a plain "release-1.2" may be another component's.
	isAnybodys := plainBranch.MatchString(branch.Name) && !tagname.Fits(t.prefix, "")
	return isSure && !isAnybodys
}

// isPatchedAside reports whether a line has a patch release that shares nothing new with the commit.
func (t *Timeline) isPatchedAside(l line) bool {
	first := l.anchor()
	return slices.ContainsFunc(l, func(tag Tag) bool {
		isPatch := tag.isFinal() && t.graph.Precedes(first.Commit, tag.Commit)
		return isPatch && !t.holds(tag) && !t.isAhead(tag) && t.shared(tag) == t.shared(first)
	})
}
