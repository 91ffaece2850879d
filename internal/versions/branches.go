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

// parseOwn is parseBranch for a branch that is not named after other tags. For one that is, the line is zero.
func (t *Timeline) parseOwn(branch string) (number tagname.Line, isSure bool) {
	number, isSure = parseBranch(branch, t.prefix)
	isTheirs := func(other Family) bool {
		_, isSure := parseBranch(branch, other.Prefix)
		return isSure
	}
	if !isSure && slices.ContainsFunc(t.families, isTheirs) {
		return tagname.Line{}, false
	}
	return number, isSure
}

// maintained returns the line that the commit's branch maintains, or zero if it is no release branch.
func (t *Timeline) maintained(branch string) tagname.Line {
	number, isSure := t.parseOwn(branch)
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
	number, isSure := t.parseOwn(branch.Name)
	if tagname.Fits(t.prefix, "") {
		return isSure
	}
	// Where tags have a prefix, "release-1.2" and "w-release-1.2" may be another component's.
	l := t.line(number)
	return l != nil && l.isReleased() || isSure && !plainBranch.MatchString(branch.Name)
}

// isPatchedAside reports whether a line has a patch release that shares nothing new with the commit.
func (t *Timeline) isPatchedAside(l line) bool {
	first := l.anchor()
	return slices.ContainsFunc(l, func(tag Tag) bool {
		isPatch := tag.isFinal() && t.graph.Precedes(first.Commit, tag.Commit)
		return isPatch && !t.holds(tag) && !t.isAhead(tag) && t.shared(tag) == t.shared(first)
	})
}
