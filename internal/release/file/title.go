package file

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// name is a release, as a heading or a tag calls it.
type name struct {
	written string
	// prefix is "api/" in "api/v1.2.0".
	prefix  string
	version *semver.Version
	// short is set for "1.2", which has no patch number.
	short bool
	// prefixIsOptional is set for a release that a name with no prefix stands for.
	prefixIsOptional bool
}

func parseName(word string) (name, bool) {
	prefix, version := tagname.SplitShort(word)
	// In a heading, "ver.1.2.0" or "pkg.1.2.0" is more often part of a file's name than a release.
	if version == nil || strings.HasSuffix(prefix, ".") {
		return name{}, false
	}
	return name{written: word, prefix: strings.TrimRight(prefix, "vV"), version: version, short: tagname.IsShort(word)}, true
}

// String is the same for two names of one release.
func (n name) String() string { return n.prefix + n.version.String() }

// isPeerOf reports whether a name in a heading is of the same component as a release.
func (n name) isPeerOf(release name) bool {
	return n.prefix == release.prefix || n.prefix == "" && release.prefixIsOptional
}

func (n name) isSameVersion(other name) bool {
	return n.version.Equal(other.version) && n.version.Metadata() == other.version.Metadata()
}

func (n name) hasMinorOf(other name) bool {
	return n.version.Major() == other.version.Major() && n.version.Minor() == other.version.Minor()
}

// title is what a heading says about releases.
type title struct {
	// names has two for "v1.65.0/v0.159.0", and none for "Changes since v1.0.0".
	names []name
	// leads says that only a date, or words such as "Release notes for", come before the version.
	leads bool
	// bare says that it leads, and that only a date or a remark in brackets follows.
	bare bool
	// pending is set for "Unreleased", and archive for "Older releases".
	pending, archive bool
}

var (
	inlineLink = regexp.MustCompile(`\[([^\]]*)\](?:\([^)]*\))?`)
	htmlTag    = regexp.MustCompile(`</?[a-zA-Z][^>]*>`)
	// decoration matches a reference to a link, "{#id}" and ":rocket:".
	decoration = regexp.MustCompile(`\]\[[^\]]*\]|\{#[^}]*\}|:[a-z_]+:`)
	// twoVersions matches the middle of "v1.65.0/v0.159.0".
	twoVersions = regexp.MustCompile(`(\d\.\d+\.\d[^\s/]*)/(v?\d+\.)`)
	remark      = regexp.MustCompile(`\([^)]*\)`)
	dateWord    = regexp.MustCompile(`(?i)^(?:\d+(?:st|nd|rd|th)|jan|january|feb|february|mar|march|apr|april|may|june?|july?|aug|august|sept?|september|(?:oct|octo|nov|novem|dec|decem)(?:ber)?)$`)
	usualLead   = regexp.MustCompile(`^(?:(?:change ?log|release notes?|changes|what.s new|new)(?: for| in| of)? ?)?(?:release|version)?$`)
	// relation matches a word that makes a version something to compare with, or to belong to.
	relation = regexp.MustCompile(`\b(?:since|from|to|than|with|until|after|before|between|downloads? for)\b`)
	archive  = regexp.MustCompile(`^(?:older|previous|past|earlier) (?:releases|versions|changes|changelogs)$`)
	pending  = regexp.MustCompile(`^(?:unreleased|upcoming|next release|next version)(?: changes| release)?$`)
)

func parseTitle(text string) title {
	text = decoration.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == ']' {
			return "]"
		}
		return ""
	})
	text = htmlTag.ReplaceAllString(inlineLink.ReplaceAllString(text, "$1"), " ")
	text = strings.NewReplacer("&#8203;", "", "&lt;", "<", `\`, "").Replace(text) // as a tag's name is escaped
	text = twoVersions.ReplaceAllString(text, "$1 $2")
	words := splitWords(text)
	first := slices.IndexFunc(words, isName)
	if first < 0 {
		said := prose(splitWords(remark.ReplaceAllString(text, " ")))
		return title{pending: pending.MatchString(said), archive: archive.MatchString(said)}
	}
	lead := prose(words[:first])
	if relation.MatchString(lead) {
		return title{}
	}
	t := title{leads: usualLead.MatchString(lead)}
	for _, word := range words[first:] {
		n, ok := parseName(word)
		if !ok {
			break
		}
		t.names = append(t.names, n)
	}
	// "Changelog 2.5" and "Kubernetes 1.30" are about a line of releases.
	if t.names[0].short && !slices.Contains([]string{"", "release", "version"}, lead) {
		return title{}
	}
	_, rest, _ := strings.Cut(text, words[first+len(t.names)-1])
	// In "Release 1.2 (v1.2.3)", the 1.2 is not v1.2.0.
	if slices.ContainsFunc(t.names, func(n name) bool { return !n.short }) {
		t.names = slices.DeleteFunc(t.names, func(n name) bool { return n.short })
	}
	t.bare = t.leads && prose(splitWords(remark.ReplaceAllString(rest, " "))) == ""
	return t
}

func isName(word string) bool {
	_, ok := parseName(word)
	return ok
}

// splitWords splits at spaces and at the punctuation that is never in a version.
func splitWords(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("#*`,:;()[]", r) })
	for i, word := range words {
		words[i] = strings.Trim(word, "_.")
	}
	return words
}

// prose joins, in lower case, the words that have letters and are no part of a date.
func prose(words []string) string {
	var kept []string
	for _, word := range words {
		if strings.ContainsFunc(word, unicode.IsLetter) && !dateWord.MatchString(word) {
			kept = append(kept, strings.ToLower(word))
		}
	}
	return strings.Join(kept, " ")
}

// has reports whether the title names a release.
func (t title) has(release name) bool {
	return slices.ContainsFunc(t.names, func(n name) bool { return n.isPeerOf(release) && n.isSameVersion(release) })
}
