package pulls

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

var (
	mergeSubject  = lazyregexp.New(`^Merge pull request #(\d{1,9})(?: from ([^/\s]+)(?:/(\S+))?|\s|$)`)
	squashSubject = lazyregexp.New(`^(.*?)\s*\(#(\d{1,9})\)\.?$`)
	// A published staging repository and `cherry-pick -x` both name the commit that they copied.
	copiedFrom = lazyregexp.New(`(?m)^(?:Kubernetes-commit: |\(cherry picked from commit )([0-9a-f]{40,64})\b`)
	noreply    = lazyregexp.New(`^(?:\d+\+)?([^@]+)@users\.noreply\.github\.com$`)
)

// hint is what a commit's subject suggests. Whoever merges can write anything there.
type hint struct {
	// number is zero if the subject names none.
	number int
	// explicit is set for "Merge pull request #N", which cannot mean an issue.
	explicit             bool
	title, login, branch string
}

func readHint(subject string) hint {
	if !strings.Contains(subject, "#") {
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

func submatches(pattern *lazyregexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// messages is a Source that knows only what commit messages say.
type messages map[int]changelog.PullRequest

// readMessages takes the owner of the repository, whose name in a merge's subject is no author's.
func readMessages(commits []git.Commit, owner string) messages {
	byID := map[string]git.Commit{}
	for _, commit := range commits {
		byID[commit.ID] = commit
	}
	pulls := messages{}
	for _, commit := range commits {
		h := readHint(commit.Subject())
		// A later commit with the same number is a cherry-pick, unless it is the merge itself.
		if _, seen := pulls[h.number]; h.number == 0 || seen && !h.explicit {
			continue
		}
		pr := pullIn(commit, h)
		if h.explicit && len(commit.Parents) > 1 {
			last := byID[commit.Parents[1]]
			pr.Title = cmp.Or(pr.Title, last.Subject())
			if strings.EqualFold(pr.Author, owner) {
				pr.Author = cmp.Or(loginOf(last), pr.Author)
			}
		}
		pulls[h.number] = pr
	}
	return pulls
}

// pullIn returns what a commit's message says of the pull request that its subject names.
func pullIn(commit git.Commit, h hint) changelog.PullRequest {
	_, body, _ := strings.Cut(commit.Message, "\n")
	pr := changelog.PullRequest{Number: h.number, Title: h.title, Body: body, Author: h.login, Branch: h.branch}
	if h.explicit {
		pr.Title = mergeTitle(body)
		return pr
	}
	pr.Author = loginOf(commit)
	return pr
}

// loginOf returns the author's login if their address gives one. Crediting a name as one would mention a stranger.
func loginOf(commit git.Commit) string {
	match := noreply.FindStringSubmatch(commit.AuthorEmail)
	if match == nil {
		return ""
	}
	return match[1]
}

// mergeTitle returns the pull request's title from the body of its merge commit.
func mergeTitle(body string) string {
	for line := range strings.Lines(body) {
		title := strings.TrimSpace(line)
		if title != "" && !strings.HasPrefix(line, "Automatic merge from submit-queue") {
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
