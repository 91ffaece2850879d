package changelog

import (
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

const referenceList = `((?:(?:[\w.-]+/[\w.-]+)?#\d+|https?://\S+/pull/\d+)(?:[ ,&]+(?:and )?(?:(?:[\w.-]+/[\w.-]+)?#\d+|https?://\S+/pull/\d+))*)`

var (
	backportBranch = regexp.MustCompile(`automated-cherry-pick-of-((?:#\d+-)+)|(?:^|/)cherry-pick-(\d+)-to-`)
	// Only a statement counts: "needs a backport of #1" must not hide a note as a duplicate.
	backportStatement = regexp.MustCompile(`(?im)^[\s*>-]*(?:\[[^\]\n]*\]:? *)?(?:this(?: pr| pull request)? is )?(?:an? |the )?(?:automated |manual |clean )?` +
		`(?:cherry[- ]?pick(?:s|ed)?|backport(?:s|ed)?):?(?: of| from)?:? (?:PRs? )?` + referenceList)
	revertBranch    = regexp.MustCompile(`^revert-(\d+)-`)
	revertTitle     = regexp.MustCompile(`^Revert "(?:Merge pull request #(\d+) .*|.*\(#(\d+)\))"(?: \(#\d+\))?$`)
	revertStatement = regexp.MustCompile(`(?im)^[\s*>-]*(?:this(?: pr| pull request)? )?reverts?:? (?:PRs? )?` + referenceList + `(?:[.,:;]|\s*$| because| as | since| due| which| to )`)
	reference       = regexp.MustCompile(`(?:([\w.-]+/[\w.-]+)(?:#|/pull/)|#|^)(\d+)`)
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

// stated returns what the body, or else the title, refers to in a statement.
// The keywords, which lack the letter that may be a capital, spare most bodies the cost of the pattern.
func (pr PullRequest) stated(statement *regexp.Regexp, keywords ...string) []int {
	for _, text := range []string{pr.Body, pr.Title} {
		if !slices.ContainsFunc(keywords, func(word string) bool {
			return strings.Contains(text, word) || strings.Contains(text, strings.ToUpper(word))
		}) {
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

// references leaves out the pull request itself and those of other repositories.
func (pr PullRequest) references(list string) []int {
	var numbers []int
	for _, match := range reference.FindAllStringSubmatch(list, 100) {
		number, err := strconv.Atoi(match[2])
		foreign := match[1] != "" && pr.URL != "" && !strings.Contains(strings.ToLower(pr.URL), "/"+strings.ToLower(match[1])+"/pull/")
		if err == nil && number > 0 && number < 1<<31 && number != pr.Number && !foreign && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (pr PullRequest) hasLabel(name string) bool { return containsFold(pr.Labels, name) }

func containsFold(list []string, word string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, word) })
}
