package changelog

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// coAuthor captures the address, and the login that it gives, if any.
var coAuthor = lazyregexp.New(`(?im)^Co-authored-by: .*<((?:\d+\+)?([^@<>\s]+)@users\.noreply\.github\.com|[^<>\s]+)>`)

// AuthorOf returns whom a change is credited to. A robot only carries other people's work, so its change goes to the one
// person whom the commit names as a co-author, or else to nobody. A dependency bot's bump is its own.
func (c Conventions) AuthorOf(m Merge) string {
	if !c.IsBot(m.Author) || c.IsDependencyBot(PullRequest{Author: m.Author}) {
		return m.Author
	}
	var logins []string
	for _, match := range coAuthor.FindAllStringSubmatch(m.Message, -1) {
		login := match[2]
		mailbox, _, _ := strings.Cut(match[1], "@")
		if !c.IsBot(login) && !c.IsBot(mailbox) && !slices.Contains(logins, login) {
			logins = append(logins, login)
		}
	}
	if len(logins) != 1 {
		return ""
	}
	return logins[0]
}
