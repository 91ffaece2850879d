package changelog

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/coauthors"
)

// AuthorOf returns whom a change is credited to. A robot only carries other people's work, so its change goes to the one
// person whom the commit names as a co-author, or else to nobody. A dependency bot's bump is its own.
func (c Conventions) AuthorOf(m Merge) string {
	if !c.IsBot(m.Author) || c.IsDependencyBot(PullRequest{Author: m.Author}) {
		return m.Author
	}
	var logins []string
	for _, person := range coauthors.In(m.Message) {
		mailbox, _, _ := strings.Cut(person.Address, "@")
		if !c.IsBot(person.Login) && !c.IsBot(mailbox) && !slices.Contains(logins, person.Login) {
			logins = append(logins, person.Login)
		}
	}
	if len(logins) != 1 {
		return ""
	}
	return logins[0]
}

// carriesBump reports whether a robot's commit, such as a cherry-pick, names a dependency bot as a co-author.
func (c Conventions) carriesBump(m Merge) bool {
	isBumper := func(person coauthors.Person) bool { return c.IsDependencyBot(PullRequest{Author: person.Login}) }
	return c.IsBot(m.Author) && slices.ContainsFunc(coauthors.In(m.Message), isBumper)
}
