package changelog

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/notes/titles"
)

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
	// backportBranch matches the branches of backport tools, and captures their numbers.
	backportBranch = regexp.MustCompile(strings.Join([]string{
		`automated-cherry-pick-of-((?:#\d+-)+)`,                // Kubernetes' script
		`(?:^|/)(?:cherry-pick|backport)-(\d+)-(?:to-|v\d+\.)`, // Prow, most Actions, Gitea
		`(?:^|/)backport/pr-(\d+)-to-`,                         // .NET
		`^(?:mergify/(?:bp|copy)|backport|patchback/backports)/.+?/(pr-\d+(?:_pr-\d+)*)$`,
		`^auto-backport-of-pr-(\d+)-on-`, // MeeseeksDev
		`^blathers/backport-.+-(\d+)$`,
	}, "|"))

	// backportStatement matches a line such as "This is a cherry-pick of #12" or "[1.2] Backport #12".
	// It must start the line, so that "needs a backport of #12" does not make a note a duplicate.
	backportStatement = regexp.MustCompile(`(?im)(?:^|<hr>)[\s*>-]*(?:\[[^\]\n]*\]:? *)?(?:` +
		`(?:this(?: pr| pull request)? is )?(?:an? |the )?(?:automated |automatic |manual |clean )?` +
		`(?:cherry[- ]?pick(?:s|ed)?|backport(?:s|ed)?)(?: [0-9a-f]{7,64}| \d+/\d+ commits)?:?(?:\*\*)?(?: of| from)?:?` +
		`|this is an automatic copy of|this pr is auto-generated from` +
		`) (?:PRs? |pull request )?` + referenceList)

	// backportTitle matches "Fix a crash (backport #12)", "Fix a crash (cherry-pick #12 for 1.2)" and "[3.12] Fix a crash (GH-12)".
	backportTitle = regexp.MustCompile(`(?i)\((?:backport|cherry[- ]?pick) #(\d+)[^()"]*\)$|^\[\d+\.\d+\] .*\(GH-(\d+)\)$`)
	// scriptTitle matches what Kubernetes' script writes for several picks: "Automated cherry pick of #12: Fix a #13: Fix b".
	scriptTitle  = regexp.MustCompile(`^(?:\[[^\]]*\] )?Automated cherry pick of #\d+: .* #\d+: `)
	titledNumber = regexp.MustCompile(`#\d+: `)
	// pickerBranch matches "backport-0a1b2c3-3.12", whose title ends with the number of the original.
	pickerBranch = regexp.MustCompile(`^backport-[0-9a-f]{7,}-\S*\d\.\d+$`)

	// upstreamBlock captures the numbers of a batch of backports, with or without a shell loop around them.
	upstreamBlock = regexp.MustCompile("(?m)^[ \t]*```upstream-prs[ \t]*\n[\\s$]*(?:for pr in )?([\\d\\s,#]+)")
	number        = regexp.MustCompile(`\d+`)

	// revertBranch matches "revert-12-fix-crash", as GitHub's Revert button names a branch.
	revertBranch = regexp.MustCompile(`^revert-(\d+)-`)

	// revertTitle matches `Revert "Fix a crash"` and "revert: fix a crash". It captures the title that is reverted.
	revertTitle = regexp.MustCompile(`^(?:Revert "(.*)"(?: \(#\d+\))?|[Rr]evert(?:\([^()]*\))?: "?(.*?)"?)$`)
	// numberedTitle matches "Fix a crash (#12)" and "Merge pull request #12 from dev-a/fix".
	numberedTitle = regexp.MustCompile(`^Merge pull request #(\d+) |\(#(\d+)\)$`)

	// revertStatement matches a line such as "Reverts #12" or "This reverts #12 because it broke the build".
	// Only the end of the clause or a reason may follow, so "Reverts #12 in part" does not match.
	revertStatement = regexp.MustCompile(`(?im)^[\s*>-]*(?:this(?: pr| pull request)? )?reverts?:? (?:PRs? )?` +
		referenceList + `(?:[.,:;]|\s*$| because| as | since| due| which| to )`)
	revertLine = regexp.MustCompile(`(?im)^[\s*>-]*(?:this(?: pr| pull request)? )?reverts\b`)

	// reference captures the repository, if any, and the number of "owner/name#12", "owner/name/pull/12", "#12" or "12".
	reference = regexp.MustCompile(`(?:([\w.-]+/[\w.-]+)(?:#|/pull/)|#|^)(\d+)`)
)

// BackportOf returns the pull requests that this one says it cherry-picks. The
// revert of a backport repeats its words, and is none itself.
func (pr PullRequest) BackportOf() []int {
	if revertBranch.MatchString(pr.Branch) {
		return nil
	}
	if match := matchIfHas(backportBranch, pr.Branch, "cherry-pick", "backport", "mergify"); match != nil {
		if before, _, _ := strings.Cut(pr.Branch, match[0]); strings.Contains(before, "revert") {
			return nil
		}
		return pr.numbersIn(strings.Join(match[1:], ""))
	}
	if match := matchIfHas(backportTitle, pr.Title, "#", "GH-"); match != nil && !revertTitle.MatchString(pr.Title) {
		return pr.numbersIn(match[1] + match[2])
	}
	if match := matchIfHas(scriptTitle, pr.Title, "Automated cherry pick of #"); match != nil {
		return pr.numbersIn(strings.Join(titledNumber.FindAllString(pr.Title, -1), " "))
	}
	if match := matchIfHas(numberedTitle, pr.Title, "(#"); match != nil && pickerBranch.MatchString(pr.Branch) {
		return pr.numbersIn(match[2])
	}
	if strings.Contains(pr.Body, "upstream-prs") {
		if match := upstreamBlock.FindStringSubmatch(body.Text(pr.Body)); match != nil && !pr.revertsBefore(upstreamBlock) {
			return pr.numbersIn(match[1])
		}
	}
	stated := pr.stated(backportStatement, "herry", "ackport", "automatic copy", "auto-generated")
	if stated != nil && pr.revertsBefore(backportStatement) {
		return nil
	}
	return stated
}

// matchIfHas tries a pattern only on a text that has one of some words, which is far cheaper to find out.
func matchIfHas(pattern *regexp.Regexp, text string, words ...string) []string {
	if !containsKeyword(text, words) {
		return nil
	}
	return pattern.FindStringSubmatch(text)
}

// revertsBefore reports whether a description says that it reverts something before it speaks of a backport.
func (pr PullRequest) revertsBefore(backport *regexp.Regexp) bool {
	text := body.Text(pr.Body)
	revertAt := revertLine.FindStringIndex(text)
	backportAt := backport.FindStringIndex(text)
	return revertAt != nil && backportAt != nil && revertAt[0] < backportAt[0]
}

// reverts returns the pull requests that this one says it undoes.
func (pr PullRequest) reverts() []int {
	if match := revertBranch.FindStringSubmatch(pr.Branch); match != nil {
		return pr.references(match[1])
	}
	if stated := pr.stated(revertStatement, "evert"); stated != nil {
		return stated
	}
	if match := numberedTitle.FindStringSubmatch(pr.revertedTitle()); match != nil {
		return pr.references(match[1] + match[2])
	}
	return nil
}

// revertedTitle returns the title that a revert's quotes, or "".
func (pr PullRequest) revertedTitle() string {
	if !strings.Contains(pr.Title, "evert") {
		return "" // far cheaper than the patterns
	}
	match := revertTitle.FindStringSubmatch(titles.WithoutBackportMarks(pr.Title))
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}

// numbersIn takes every number in a text for a pull request.
func (pr PullRequest) numbersIn(text string) []int {
	return pr.references("#" + strings.Join(number.FindAllString(text, maxReferences), " #"))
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
		text = body.Text(text)
		if !containsKeyword(text, keywords) {
			continue // only a comment had it, as those of templates do
		}
		var lists []string
		for _, match := range statement.FindAllStringSubmatch(text, -1) {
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
