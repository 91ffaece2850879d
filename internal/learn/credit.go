package learn

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/stencil"
)

// The holes of an entry that the learner has to tell apart.
const (
	numberHole  = stencil.Stencil(stencil.Open + ".PR" + stencil.Close)
	hashHole    = stencil.Stencil(stencil.Open + ".Hash" + stencil.Close)
	commitHole  = stencil.Stencil(stencil.Open + ".Commit" + stencil.Close)
	loginHole   = stencil.Stencil(stencil.Open + ".Login" + stencil.Close)
	profileHole = stencil.Stencil(stencil.Open + "profile .Login" + stencil.Close)
)

const anyLogin = `[A-Za-z0-9][\w-]*(?:\[bot\])?`

var (
	// mention captures the login in "@dev-a", and in a link to someone's page that shows it.
	mention = regexp.MustCompile(`\B@(` + anyLogin + `)|\[(` + anyLogin + `)\]\(https://[^/\s]+/(?:apps/)?[\w-]+\)`)
	// profileLink matches the address in such a link, once the login that it shows is cut out.
	profileLink = regexp.MustCompile(`(` + string(loginHole) + `\]\()https://[^/\s]+/(?:apps/)?[\w-]+\)`)
	// afterword matches what only some entries have after their credit: their SIGs, or the issues that they close.
	afterword = regexp.MustCompile(` \[SIG [^\]]*\]$|, (?i:closes|fixes|resolves|refs) \[?[\w/-]*#\d.*$`)
)

// credited returns the last login that a text mentions, or "".
func credited(text string) string {
	matches := mention.FindAllStringSubmatch(text, -1)
	if matches == nil {
		return ""
	}
	return matches[len(matches)-1][1] + matches[len(matches)-1][2]
}

// cutLogin takes any login for the author's, since commits seldom tell which that is.
func cutLogin(s stencil.Stencil, login string) stencil.Stencil {
	if login == "" {
		return s
	}
	s = s.Cut("@"+login, "@"+loginHole).Cut("["+login+"]", "["+loginHole+"]")
	return stencil.Stencil(profileLink.ReplaceAllString(string(s), "${1}"+string(profileHole)+")"))
}

// cutCredit returns a part of an entry without the numbers, the hashes and the people of its change.
func (c *change) cutCredit(text string) stencil.Stencil {
	s := cutLogin(stencil.Of(afterword.ReplaceAllString(text, "")), credited(text))
	for _, hash := range citedHash.FindAllString(text, -1) {
		if strings.HasPrefix(c.Commit, hash) {
			s = s.Cut(hash, hashOfLength(len(hash), len(c.Commit)))
		}
	}
	if len(c.Issues) > 0 {
		s = s.Cut(c.IssueRefs(), stencil.Hole(".IssueRefs"))
	}
	for _, key := range slices.Sorted(maps.Keys(c.Fields)) {
		if value := c.Fields[key]; value == c.Field(key) && value != c.Scope && value != c.Text {
			s = s.Cut(value, stencil.Hole(".Field "+strconv.Quote(key)))
		}
	}
	if c.PR != 0 {
		number := strconv.Itoa(c.PR)
		for _, sign := range []string{"#", "GH-", "/pull/", "/issues/", "["} {
			s = s.Cut(sign+number, stencil.Of(sign)+numberHole)
		}
	}
	return s
}

func hashOfLength(length, whole int) stencil.Stencil {
	const usual = 7
	switch length {
	case usual:
		return hashHole
	case whole:
		return commitHole
	}
	return stencil.Hole(fmt.Sprintf(`printf "%%.%ds" .Commit`, length))
}

// cutAll is cutCredit for a part that is known to lack the note's text, which may have any of these words.
func (c *change) cutAll(text string) stencil.Stencil {
	s := c.cutCredit(text).Cut(c.AuthorName(), stencil.Hole(".AuthorName"))
	s = s.Cut(c.Merged().Format(time.DateOnly), stencil.Hole(`.Merged.Format "2006-01-02"`))
	if c.Scope == "" {
		return s
	}
	s = s.Cut(inert.Code(c.Scope), stencil.Hole("code .Scope"))
	// A scope such as "api" may be a part of an address too.
	return s.MapText(func(text string) stencil.Stencil {
		if strings.Contains(text, "://") {
			return stencil.Of(text)
		}
		return stencil.Of(text).Cut(c.Scope, stencil.Hole("plain .Scope"))
	})
}

var (
	// word matches one with the space before it. A hole is a part of a word, whatever it holds.
	word = regexp.MustCompile(`\s*(?:` + stencil.Open + `[^` + stencil.Close + `]*` + stencil.Close + `|\S)+|\s+`)
	// glue matches a word that only leads to a credit.
	glue = regexp.MustCompile(`(?i)^\s*[(\[]?(?:by|in|thanks|pr|via|[-–—|])?:?$`)
)

// splitAtSpaces keeps each space with what follows it, so that join gives the stencil back.
func splitAtSpaces(s stencil.Stencil) []stencil.Stencil {
	var words []stencil.Stencil
	for _, text := range word.FindAllString(string(s), -1) {
		words = append(words, stencil.Stencil(text))
	}
	return words
}

func join(words []stencil.Stencil) stencil.Stencil {
	var s stencil.Stencil
	for _, one := range words {
		s += one
	}
	return s
}

// outline returns what an entry has between its bullet and its text, and after that, as far as that shows without knowing the text.
func (e *example) outline() (head, tail stencil.Stencil) {
	text := e.text[e.textStart():]
	if first, _, _ := strings.Cut(text, "\n"); citations(first) != nil {
		text = first // the rest is a detail
	}
	words := splitAtSpaces(e.change.cutCredit(text))
	isCredit := func(i int) bool { return words[i].HasHoles() || glue.MatchString(string(words[i])) }
	start := 0
	for start < len(words)-1 && (words[start].HasHoles() || start > 0 && isCredit(start)) {
		start++
	}
	end := len(words)
	for end > start+1 && isCredit(end-1) {
		end--
	}
	head = join(words[:start])
	if start > 0 {
		head += " "
	}
	if tail = join(words[end:]); !tail.HasHoles() {
		return head, ""
	}
	return head, tail
}

const (
	linkedLogin = `(?:\[@?` + string(loginHole) + `\]\([^()\s]*(?:` + string(profileHole) + `)?\)|@` + string(loginHole) + `)`
	leadsToName = `(?:(?i:by|thanks(?: to)?):? )?`
)

// loginParts match the words that an entry lacks if its author is not known, such as " by @dev-a". The first that matches counts.
var loginParts = []*regexp.Regexp{
	regexp.MustCompile(` ?\(` + leadsToName + linkedLogin + `\)`),
	regexp.MustCompile(`(?:,| -)? ` + leadsToName + linkedLogin),
	regexp.MustCompile(linkedLogin + `,? ?`),
}

// aroundLogin replaces those words, in which "$0" stands for them.
func aroundLogin(s stencil.Stencil, with string) stencil.Stencil {
	for _, part := range loginParts {
		if part.MatchString(string(s)) {
			return stencil.Stencil(part.ReplaceAllString(string(s), with))
		}
	}
	return s
}
