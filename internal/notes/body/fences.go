package body

import (
	"regexp"
	"strings"
)

// Fences are the names of the blocks that hold notes, in lower case.
type Fences struct {
	// Tags say what a fence such as "release-note" holds: "note", "developer", or a note with some meaning.
	Tags map[string]string
	// A category and an audience make a fence such as "bugfix operator". An audience is "note" or "developer".
	Categories, Audiences map[string]string
}

// The roles of a block. The first two are also the config's words for them.
const (
	noteRole      = "note"
	developerRole = "developer"
	docsRole      = "docs"
)

// header is what an opening fence says.
type header struct {
	tag, role string
	Note
}

var (
	// tagged matches a fence and its first word, as in "```release-note:bug". It captures the mark,
	// the tag, and the kind with any closing mark after it.
	tagged = regexp.MustCompile("(`{3,}|~{3,})[" + blanks + `]*([\w-]+)(?:: ?([\w-]+)[` + blanks + "]*(`*)$|[" + blanks + "]+|$)")
	login  = regexp.MustCompile(`^@([\w-]+(?:\[bot\])?)$`)
)

// findOpening returns the first fence of a line that has a known tag, and what stands before it.
func (f Fences) findOpening(line string) (before string, o opening, found bool) {
	if !mayHoldFence(line) {
		return "", opening{}, false
	}
	const mostFences = 10
	for _, at := range tagged.FindAllStringSubmatchIndex(line, mostFences) {
		o = opening{mark: line[at[2]:at[3]], rest: strings.Trim(line[at[1]:], blanks)}
		tag := strings.ToLower(line[at[4]:at[5]])
		o.tag = tag
		if at[6] >= 0 {
			o.Kind = strings.ToLower(line[at[6]:at[7]])
			o.tag += ":" + o.Kind
			o.rest = line[at[8]:at[9]]
		}
		if f.readTag(tag, &o) {
			return line[:at[0]], o, true
		}
	}
	return "", opening{}, false
}

// readTag fills in what a tag says, and reports whether it is known.
func (f Fences) readTag(tag string, o *opening) bool {
	switch holds := f.Tags[tag]; {
	case holds == noteRole, holds == developerRole:
		o.role = holds
	case holds != "":
		o.role = noteRole
		o.Meaning = holds
	case tag == docsRole:
		o.role = docsRole
	default:
		return f.readCategory(tag, o)
	}
	return true
}

// readCategory reads "CATEGORY AUDIENCE [component] [reference] [@author]".
func (f Fences) readCategory(category string, o *opening) bool {
	words := strings.Fields(o.rest)
	if f.Categories[category] == "" || len(words) == 0 {
		return false
	}
	audience, _, _ := strings.Cut(strings.ToLower(words[0]), "|")
	if f.Audiences[audience] == "" {
		return false
	}
	o.tag += " " + audience
	o.role = noteRole
	o.Meaning = f.Categories[category]
	o.ForDevelopers = f.Audiences[audience] == developerRole
	if author := login.FindStringSubmatch(words[len(words)-1]); author != nil {
		o.Author = author[1]
	}
	o.rest = ""
	return true
}
