package render

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// These are methods, so that only a template which prints them pays for the escaping.

// Title is the whole title of the pull request, with any prefix, escaped.
func (e Entry) Title() string { return oneLine(e.Landing.Title) }

// Subject is the first line of the commit, which ends with the number after a squash, escaped.
func (e Entry) Subject() string { return oneLine(e.Landing.Subject) }

// Hash is the first seven characters of Commit.
func (e Entry) Hash() string { return fmt.Sprintf("%.7s", e.Commit) }

// Merged is when the commit was made, in UTC.
func (e Entry) Merged() time.Time { return e.Landing.Time.UTC() }

// Login is Author, escaped.
func (e Entry) Login() string { return inert.Plain(e.Author) }

// Opener is the login that opened the pull request, even if a robot did, escaped.
func (e Entry) Opener() string { return inert.Plain(e.Landing.Opener) }

// AuthorName is the name in the commit, escaped.
func (e Entry) AuthorName() string { return inert.Plain(e.Landing.AuthorName) }

// Field is the value of a key in the note's fragment, escaped, or empty.
func (e Entry) Field(key string) string { return oneLine(e.Fields[key]) }

// IssueRefs lists the issues that the note's fragment names, as "#1, #2", or else is Ref.
func (e Entry) IssueRefs() string {
	var refs []string
	for _, issue := range e.Issues {
		refs = append(refs, changelog.Ref{PR: issue}.String())
	}
	return cmp.Or(strings.Join(refs, ", "), e.Ref().String())
}

// closing captures the numbers in "Fixes #12" and "closes: #12, #13".
var closing = regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? ((?:#\d+\b[, ]*)+)`)

// Closes lists the issues that the commit's body says it closes, each as "#12".
func (e Entry) Closes() []string {
	_, body, _ := strings.Cut(e.Landing.Message, "\n")
	var issues []string
	for _, match := range closing.FindAllStringSubmatch(body, -1) {
		issues = append(issues, strings.FieldsFunc(strings.ReplaceAll(match[1], "#", " #"), func(r rune) bool { return r == ',' || r == ' ' })...)
	}
	return distinct(issues)
}

// CommitURL is the address of the commit, or empty if the repository's is not known.
func (e Entry) CommitURL() string {
	if e.repositoryURL == "" || e.Commit == "" {
		return ""
	}
	return inert.URL(e.repositoryURL + "/commit/" + e.Commit)
}

func oneLine(text string) string { return inert.Markdown(strings.ReplaceAll(text, "\n", " ")) }

// profile returns the address of someone's page. It is on github.com unless the repository is known to be elsewhere.
func (o Options) profile(login string) string {
	o.RepositoryURL = cmp.Or(o.RepositoryURL, "https://github.com")
	return inert.URL(o.authorURL(changelog.Note{Author: login}))
}
