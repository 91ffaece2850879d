package render

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// bump is a note such as "Bump example.com/a from 1.0 to 1.1 in /tools", in its parts.
type bump struct{ verb, what, from, to, where, rest string }

var (
	bumpText = regexp.MustCompile(`(?i)^((?:bump|updat|upgrad)(?:e?s|e?d|e)?) ((?:module |dependency )?\S+(?: digest| action| docker tag| docker digest| requirement| modules)?)` +
		"(?: from (\\S+))? to ([`~^>=v]*(?:\\d[\\w.+-]*?|[0-9a-f]{7,})`?)" + `( in /\S*?)?((?: in the \S+ group| across \d+ director(?:y|ies)| \[security\])*\.?)$`)
	// groupText matches "Bump the tools group across 2 directories with 3 updates".
	groupText = regexp.MustCompile(`(?i)^(bump) (the \S+ group)( in /\S*)?(?: across \d+ director(?:y|ies))?(?: with \d+ updates?)?$`)
)

// parseBump reads a note that says nothing but which version a dependency is at.
func parseBump(note changelog.Note) (bump, bool) {
	const longest = 300
	if len(note.Text) > longest || note.ActionRequired || note.Verbatim {
		return bump{}, false
	}
	if match := groupText.FindStringSubmatch(note.Text); match != nil {
		return bump{verb: match[1], what: match[2], where: match[3]}, true
	}
	match := bumpText.FindStringSubmatch(note.Text)
	if match == nil {
		return bump{}, false
	}
	return bump{verb: match[1], what: match[2], from: match[3], to: match[4], where: match[5], rest: match[6]}, true
}

func (b bump) key() string { return strings.ToLower(strings.ReplaceAll(b.what, "`", "") + b.where) }

// joinBumps returns a text that goes from the version before the first bump to that after the last.
func joinBumps(notes []changelog.Note) (string, bool) {
	var bumps []bump
	for _, note := range notes {
		b, ok := parseBump(note)
		if !ok {
			return "", false
		}
		bumps = append(bumps, b)
	}
	// Pull requests do not always merge in the order of their numbers, so the versions have their say.
	isFirst := func(b bump) bool {
		return !slices.ContainsFunc(bumps, func(other bump) bool { return other.to == b.from })
	}
	first := bumps[max(0, slices.IndexFunc(bumps, isFirst))]
	last := bumps[len(bumps)-1]
	for _, b := range slices.Backward(bumps) {
		if !slices.ContainsFunc(bumps, func(other bump) bool { return other.from == b.to }) {
			last = b
			break
		}
	}
	text := last.verb + " " + last.what
	if first.from != "" {
		text += " from " + first.from
	}
	if last.to != "" {
		text += " to " + last.to
	}
	return text + last.where + last.rest, true
}
