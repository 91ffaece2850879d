package pulls

import (
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/notes/coauthors"
)

// Past is who took part before a range, as far as git history shows.
type Past struct {
	logins map[string]bool
	// marks are the names and addresses of the authors of commits.
	marks map[string]bool
	// canTell is false if history is cut off, or tells nobody apart.
	canTell bool
	// marksByRef are those of the commits in the range.
	marksByRef map[changelog.Ref][]string
}

// PastBefore reads the history that the start of the range reaches. An empty start has none.
func (l *Landed) PastBefore(from string) (Past, error) {
	past := Past{logins: map[string]bool{}, marks: map[string]bool{}, marksByRef: map[changelog.Ref][]string{}, canTell: from == ""}
	if from == "" || l.repo.IsShallow() {
		return past, nil
	}
	commits, err := l.repo.Subjects(from)
	if err != nil {
		return Past{}, err
	}
	addresses := map[string]bool{}
	for _, commit := range commits {
		past.logins[strings.ToLower(readHint(commit.Subject()).login)] = true
		past.logins[strings.ToLower(loginOf(commit))] = true
		addresses[commit.AuthorEmail] = true
		for _, person := range coauthors.In(commit.Message) {
			past.logins[strings.ToLower(person.Login)] = true
			past.marks[strings.ToLower(person.Name)] = true
		}
		for _, mark := range marksOf(commit) {
			past.marks[mark] = true
		}
	}
	delete(past.logins, "")
	delete(past.marks, "")
	past.canTell = len(addresses) > 1 || len(past.logins) > 0
	// An address that every commit has, as after an import, is nobody's in particular.
	if len(addresses) == 1 {
		clear(past.marks)
	}
	for _, c := range l.commits {
		if len(c.Parents) < 2 {
			past.marksByRef[c.Ref()] = append(past.marksByRef[c.Ref()], marksOf(c.Commit)...)
		}
	}
	return past, nil
}

func marksOf(c git.Commit) []string {
	return []string{strings.ToLower(c.AuthorEmail), strings.ToLower(c.AuthorName), strings.ToLower(c.MappedEmail), strings.ToLower(c.MappedName)}
}

// Lacks reports whether history shows that someone, who landed some changes now, is new.
func (p Past) Lacks(login string, changes []changelog.Ref) bool {
	if !p.canTell || p.logins[strings.ToLower(login)] || p.marks[strings.ToLower(login)] {
		return false
	}
	for _, ref := range changes {
		for _, mark := range p.marksByRef[ref] {
			if p.marks[mark] {
				return false
			}
		}
	}
	return true
}

// Knows reports whether someone of that name took part.
func (p Past) Knows(name string) bool { return p.marks[strings.ToLower(name)] }

// CoAuthors returns the people whom the commits of each change name beside their authors.
func (l *Landed) CoAuthors() map[changelog.Ref][]coauthors.Person {
	people := map[changelog.Ref][]coauthors.Person{}
	for _, c := range l.commits {
		people[c.Ref()] = append(people[c.Ref()], coauthors.In(c.Message)...)
	}
	return people
}
