package changelog

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
)

// PullRequest is what a changelog needs to know of one.
type PullRequest struct {
	Number int
	Title  string
	Body   string
	// Author is a login as the REST API spells it: "dev-a", "renovate[bot]".
	Author string
	URL    string
	Labels []string
	// Branch is the branch that it comes from, and BaseBranch the one it goes to.
	Branch, BaseBranch string
	// MergeCommit is empty where it is not known.
	MergeCommit string
	// Unmerged is set if it is known to be open, or closed without a merge.
	Unmerged bool
}

// Parts of the patterns below.
const (
	// oneReference matches "#12", "owner/name#12" or "https://github.com/owner/name/pull/12".
	oneReference = `(?:(?:[\w.-]+/[\w.-]+)?#\d+|https?://\S+/pull/\d+)`
	// referenceList captures a list such as "#12, #13 and #14".
	referenceList = `(` + oneReference + `(?:[ ,&]+(?:and )?` + oneReference + `)*)`
)

// maxReferences bounds how many references are read from one description or title.
const maxReferences = 100

var (
	// backportBranch matches "automated-cherry-pick-of-#12-#13-release-1.2" and "cherry-pick-12-to-release-1.2".
	backportBranch = regexp.MustCompile(`automated-cherry-pick-of-((?:#\d+-)+)|(?:^|/)cherry-pick-(\d+)-to-`)

	// backportStatement matches a line such as "This is a cherry-pick of #12" or "[1.2] Backport #12".
	// It must start the line, so that "needs a backport of #12" does not make a note a duplicate.
	backportStatement = regexp.MustCompile(`(?im)^[\s*>-]*(?:\[[^\]\n]*\]:? *)?` +
		`(?:this(?: pr| pull request)? is )?(?:an? |the )?(?:automated |manual |clean )?` +
		`(?:cherry[- ]?pick(?:s|ed)?|backport(?:s|ed)?):?(?: of| from)?:? (?:PRs? )?` + referenceList)

	// revertBranch matches "revert-12-fix-crash", as GitHub's Revert button names a branch.
	revertBranch = regexp.MustCompile(`^revert-(\d+)-`)

	// revertTitle matches `Revert "Fix a crash (#12)"` and `Revert "Merge pull request #12 from dev-a/fix"`.
	revertTitle = regexp.MustCompile(`^Revert "(?:Merge pull request #(\d+) .*|.*\(#(\d+)\))"(?: \(#\d+\))?$`)

	// revertStatement matches a line such as "Reverts #12" or "This reverts #12 because it broke the build".
	// Only the end of the clause or a reason may follow, so "Reverts #12 in part" does not match.
	revertStatement = regexp.MustCompile(`(?im)^[\s*>-]*(?:this(?: pr| pull request)? )?reverts?:? (?:PRs? )?` +
		referenceList + `(?:[.,:;]|\s*$| because| as | since| due| which| to )`)

	// reference captures the repository, if any, and the number of "owner/name#12", "owner/name/pull/12", "#12" or "12".
	reference = regexp.MustCompile(`(?:([\w.-]+/[\w.-]+)(?:#|/pull/)|#|^)(\d+)`)
)

// BackportOf returns the pull requests that this one says it cherry-picks.
func (pr PullRequest) BackportOf() []int {
	if match := backportBranch.FindStringSubmatch(pr.Branch); match != nil {
		return pr.references(match[1] + match[2])
	}
	return pr.stated(backportStatement, "herry", "ackport")
}

// reverts returns the pull requests that this one says it undoes.
func (pr PullRequest) reverts() []int {
	if match := revertBranch.FindStringSubmatch(pr.Branch); match != nil {
		return pr.references(match[1])
	}
	if stated := pr.stated(revertStatement, "evert"); stated != nil {
		return stated
	}
	if match := revertTitle.FindStringSubmatch(pr.Title); match != nil {
		return pr.references(match[1] + match[2])
	}
	return nil
}

// stated returns the pull requests that a statement in the body, or else in the title, refers to.
//
// The pattern is slow, so it runs only on text that has one of the keywords.
// A keyword leaves out its first letter, so that "evert" finds "revert" and "Revert".
func (pr PullRequest) stated(statement *regexp.Regexp, keywords ...string) []int {
	for _, text := range []string{pr.Body, pr.Title} {
		if !containsKeyword(text, keywords) {
			continue
		}
		var lists []string
		for _, match := range statement.FindAllStringSubmatch(body.Parse(text).Text, -1) {
			lists = append(lists, match[1])
		}
		if numbers := pr.references(strings.Join(lists, " ")); numbers != nil {
			return numbers
		}
	}
	return nil
}

// containsKeyword reports whether text has one of the words, as given or in capitals.
func containsKeyword(text string, keywords []string) bool {
	return slices.ContainsFunc(keywords, func(word string) bool {
		return strings.Contains(text, word) || strings.Contains(text, strings.ToUpper(word))
	})
}

// references returns the numbers in a list, each once. It leaves out the pull
// request itself and those of other repositories.
func (pr PullRequest) references(list string) []int {
	var numbers []int
	for _, match := range reference.FindAllStringSubmatch(list, maxReferences) {
		repo, digits := match[1], match[2]
		number, err := strconv.Atoi(digits)
		if err != nil || number <= 0 || number > math.MaxInt32 {
			continue
		}
		if number == pr.Number || pr.isOutside(repo) || slices.Contains(numbers, number) {
			continue
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// isOutside reports whether the pull request is known to belong to another repository than "owner/name".
func (pr PullRequest) isOutside(repo string) bool {
	if repo == "" || pr.URL == "" {
		return false
	}
	return !strings.Contains(strings.ToLower(pr.URL), "/"+strings.ToLower(repo)+"/pull/")
}

func (pr PullRequest) hasLabel(name string) bool { return containsFold(pr.Labels, name) }

func containsFold(list []string, word string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, word) })
}
