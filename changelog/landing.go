package changelog

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/notes/coauthors"
)

// Landing is how a note's pull request or commit landed. Its texts are as people wrote them, and are not escaped.
type Landing struct {
	// Title is whole, with any prefix. Subject is the commit's first line, or the title and the number where that lacks the title.
	Title, Subject string
	// Prefix is the start of the title that is no part of the note, such as "feat(api): ".
	Prefix string
	// Opener is the login that opened the pull request, even if a robot did. AuthorName is the name in the commit.
	Opener, AuthorName string
	Time               time.Time
	// Message is that of the commit.
	Message string
	// Position counts the merges of the release before it.
	Position int
}

// landing returns that of a note. A text that an edit gave replaces the title's own, so that every template shows it.
func (c Conventions) landing(m Merge, position int, note Note) Landing {
	l := Landing{Title: m.Title, Opener: m.Author, AuthorName: m.AuthorName, Time: m.Time, Message: m.Message, Position: position}
	l.Subject, _, _ = strings.Cut(m.Message, "\n")
	switch {
	case m.Title != "" && strings.Contains(l.Subject, m.Title) && m.CarriedBy == 0:
	case m.Number == 0:
		l.Subject = m.Title
	default:
		l.Subject = fmt.Sprintf("%s (#%d)", m.Title, m.Number)
	}
	if note.From != FromTitles && !slices.Equal(c.From, []string{FromTitles}) {
		return l
	}
	title := strings.Join(strings.Fields(m.Title), " ")
	l.Prefix = title[:max(0, strings.LastIndex(title, c.parseTitle(m.PullRequest).Text))]
	if !note.IsReworded {
		return l
	}
	text, _, _ := strings.Cut(note.Text, "\n")
	// Someone who edits an entry with a whole title may type a prefix too.
	if retyped := c.parseTitle(PullRequest{Title: text}); retyped.HasType || retyped.HasSymbol || strings.HasPrefix(text, l.Prefix) {
		l.Prefix = ""
	}
	return l.Reworded(text)
}

// Reworded returns the landing with another text after the title's prefix.
func (l Landing) Reworded(text string) Landing {
	l.Subject = strings.Replace(l.Subject, l.Title, l.Prefix+text, 1)
	l.Title = l.Prefix + text
	return l
}

// authorNames returns those of the authors and the co-authors of a release, sorted.
func (c Conventions) authorNames(merges []Merge) []string {
	var names []string
	for _, m := range merges {
		for _, person := range append(coauthors.In(m.Message), coauthors.Person{Name: m.AuthorName, Login: m.Author}) {
			if person.Name != "" && !m.Filtered && !c.IsBot(person.Name) && !c.IsBot(person.Login) {
				names = append(names, person.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
