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

// IsLasting reports whether a branch is a trunk or a release branch, by its name.
func IsLasting(branch string) bool { return plainBranch.MatchString(branch) || git.IsTrunk(branch) }

// parseBranch returns the line in the name of a release branch, or zero. isSure is false for a name such as
// "fix-release-1.2", which may as well be a topic branch, or the release branch of another component.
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

// parseOwn is parseBranch, except that it returns zero for the release branch of another component.
func (t *Timeline) parseOwn(branch string) (number tagname.Line, isSure bool) {
	number, isSure = parseBranch(branch, t.settings.Prefix)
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
	if t.lines == nil || t.line(number) != nil {
		return number
	}
	return t.settings.asTagged(number, t.lines[t.nearestOf(t.lines)].number())
}

// branchOf returns the branch that a ref names. For a commit that is checked
// out by itself, it is the release branch that ends there, if no trunk does.
func (t *Timeline) branchOf(repo *git.Repo, ref string) string {
	if branch := repo.Branch(ref); branch != "" {
		return branch
	}
	branches, _ := repo.Branches() // without branches, the tags alone decide
	found := ""
	for _, branch := range branches {
		switch {
		case branch.Commit != t.head:
		case git.IsTrunk(branch.Name):
			return branch.Name
		case !t.maintained(branch.Name).IsZero():
			found = branch.Name
		}
	}
	return found
}

// hasReleaseBranches reports whether the project makes patches on release branches.
// A clone may lack those branches, so a patch's tag that lies beside the trunk counts too.
func (t *Timeline) hasReleaseBranches(branches []git.BranchTip) bool {
	return slices.ContainsFunc(branches, t.isReleaseBranch) || slices.ContainsFunc(t.lines, t.isPatchedAside)
}

func (t *Timeline) isReleaseBranch(branch git.BranchTip) bool {
	number, isSure := t.parseOwn(branch.Name)
	if tagname.Fits(t.settings.Prefix, "") {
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
