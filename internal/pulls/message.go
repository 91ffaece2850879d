package pulls

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

var (
	mergeSubject  = regexp.MustCompile(`^Merge pull request #(\d{1,9})(?: from ([^/\s]+)(?:/(\S+))?|\s|$)`)
	squashSubject = regexp.MustCompile(`^(.*?)\s*\((?:#|GH-)(\d{1,9})\)\.?$`)
)

// hint is what a commit's subject suggests. Whoever merges can write anything there.
type hint struct {
	// number is zero if the subject names none.
	number int
	// explicit is set for "Merge pull request #N", which cannot mean an issue.
	explicit             bool
	title, login, branch string
}

// hintOf also finds the number after a title that had a line break in it.
func hintOf(commit git.Commit) hint {
	if h := readHint(commit.Subject()); h.number != 0 {
		return h
	}
	paragraph, _, _ := strings.Cut(commit.Message, "\n\n")
	if !strings.Contains(strings.TrimSpace(paragraph), "\n") || strings.Contains(paragraph, "\n* ") {
		return hint{}
	}
	return readHint(strings.Join(strings.Fields(paragraph), " "))
}

func readHint(subject string) hint {
	if !strings.Contains(subject, "#") && !strings.Contains(subject, "GH-") {
		return hint{} // far cheaper than the patterns
	}
	// The patterns allow at most nine digits, so the numbers parse.
	if match := mergeSubject.FindStringSubmatch(subject); match != nil {
		number, _ := strconv.Atoi(match[1])
		return hint{number: number, explicit: true, login: match[2], branch: match[3]}
	}
	if match := squashSubject.FindStringSubmatch(subject); match != nil {
		number, _ := strconv.Atoi(match[2])
		return hint{number: number, title: match[1]}
	}
	return hint{}
}

func submatches(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// messages is a Source that knows only what commit messages say.
type messages map[int]changelog.PullRequest

func (f *Finder) readMessages(g graph) messages {
	pulls := messages{}
	for _, c := range g.commits {
		// A later commit with the same number is a cherry-pick, unless it is the merge itself.
		if _, seen := pulls[c.hint.number]; c.hint.number == 0 || seen && !c.hint.explicit {
			continue
		}
		pr := pullIn(c.Commit, c.hint)
		if len(c.Parents) > 1 && pr.Title == "" && g.byID[c.Parents[1]] != nil {
			pr.Title = g.byID[c.Parents[1]].Subject()
		}
		pulls[c.hint.number] = pr
	}
	owner, _, _ := strings.Cut(f.in.GitHub.Name(), "/")
	pulls.creditAuthors(g, owner, f.in.Conventions.IsBot)
	return pulls
}

// pullIn returns what a commit's message says of the pull request that its subject names.
func pullIn(commit git.Commit, h hint) changelog.PullRequest {
	_, body, _ := strings.Cut(commit.Message, "\n")
	pr := changelog.PullRequest{Number: h.number, Title: titleOf(h.title, body), Body: body, Author: h.login, Branch: h.branch}
	if h.explicit {
		pr.Title = mergeTitle(body)
		return pr
	}
	pr.Author = loginOf(commit)
	return pr
}

var (
	// advisorySubject is what GitHub writes when it merges the private fix of a security advisory.
	advisorySubject = regexp.MustCompile(`^Merge (?:commit from fork|pull request from GHSA-\S+)$`)
	// firstSentence captures that of a commit's body, unless it is a trailer.
	firstSentence = regexp.MustCompile(`^(?:\* )?(?:[A-Z][a-z]*(?:-[a-z]+)+: |(?s:(.+?))(?:\.\s|\n\s*\n|\n\* |\.?$))`)
)

// titleOf returns a subject, or what the body starts with if the subject says nothing of the change.
func titleOf(subject, body string) string {
	if !strings.HasPrefix(subject, "Merge ") || !advisorySubject.MatchString(subject) {
		return subject
	}
	sentence := cmp.Or(submatches(firstSentence, strings.TrimSpace(body))...)
	return cmp.Or(strings.Join(strings.Fields(sentence), " "), "Fix a vulnerability")
}

// mergeTitle returns the pull request's title from the body of its merge commit.
func mergeTitle(body string) string {
	for line := range strings.Lines(body) {
		title := strings.TrimSpace(line)
		if title != "" && !isPreamble(line) {
			return title
		}
	}
	return ""
}

func (m messages) ByNumber(context.Context, []int) (map[int]changelog.PullRequest, map[int]error, error) {
	return m, nil, nil
}

func (m messages) ByCommit(context.Context, []string) (map[string][]changelog.PullRequest, map[string]error, error) {
	return nil, nil, nil
}
