package learn

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// citedNumber captures the number in "#12", "GH-12" and "/pull/12".
	citedNumber = regexp.MustCompile(`(?:#|GH-|/pull/|/issues/)(\d{1,9})\b`)
	citedHash   = regexp.MustCompile(`\b[0-9a-f]{7,64}\b`)
	// moduleLine matches an item such as "- example.com/cogs: v1.2.0 → v1.3.0", with a link or without.
	moduleLine = regexp.MustCompile(`^ *[-*+] +[\w-]+\.[\w.-]+/\S*: \[?(?:v\d|[0-9a-f]{7})`)
)

// citations returns the numbers and the short hashes that an entry has. The last comes first, since credits end entries.
func citations(text string) []string {
	var cited []string
	for _, match := range citedNumber.FindAllStringSubmatch(text, -1) {
		cited = append(cited, match[1])
	}
	for _, hash := range citedHash.FindAllString(text, -1) {
		cited = append(cited, hash[:7])
	}
	slices.Reverse(cited)
	return cited
}

// entries returns the items that may be about a change.
func (s *sample) entries() []*block {
	isExample := map[*block]bool{}
	for _, e := range s.examples {
		isExample[e.block] = true
	}
	return slices.DeleteFunc(slices.Clone(s.blocks), func(b *block) bool { return !isExample[b] && (!b.mayBeEntry() || !b.citesChange()) })
}

func (b *block) mayBeEntry() bool {
	isAside := b.under(contributors) != nil || b.under(highlights) != nil || b.under(knownIssues) != nil
	return b.bullet != "" && !isAside && !moduleLine.MatchString(b.text)
}

func (b *block) citesChange() bool {
	return citedNumber.MatchString(b.text) || strings.Contains(b.text, "/commit/")
}

// lineUp finds the change behind each entry: one that it cites and quotes, or else one that it cites, or else one that it quotes.
func (s *sample) lineUp() {
	byKey := map[string][]*change{}
	for _, c := range s.changes {
		for _, key := range c.keys() {
			byKey[key] = append(byKey[key], c)
		}
	}
	for _, b := range s.blocks {
		if !b.mayBeEntry() {
			continue
		}
		var cited []*change
		for _, key := range citations(b.text) {
			cited = append(cited, byKey[key]...)
		}
		for _, c := range cited {
			c.isPublished = true
		}
		found := b.quoted(cited)
		if found == nil && cited != nil {
			found = cited[0]
		}
		if found == nil {
			found = b.quotedAlone(withStartIn(b.text, byKey))
		}
		if found != nil {
			found.isPublished = true
			s.examples = append(s.examples, &example{block: b, change: found, sample: s})
		}
	}
}

// startLength is how many words of a note it is looked up by.
const startLength = 2

// keys returns all that an entry may know a change by.
func (c *change) keys() []string {
	words := wordsOf(c.Summary)
	keys := []string{strconv.Itoa(c.PR), c.Hash()}
	for _, number := range slices.Concat(c.Issues, c.BackportOf) {
		keys = append(keys, strconv.Itoa(number))
	}
	for _, value := range c.Fields {
		if _, err := strconv.Atoi(value); err == nil {
			keys = append(keys, value)
		}
	}
	if len(words) >= startLength {
		keys = append(keys, strings.Join(words[:startLength], " "))
	}
	return keys
}

func withStartIn(text string, byKey map[string][]*change) []*change {
	const alike = 20 // keeps the work linear where thousands of notes start with "Bump the"
	var found []*change
	words := wordsOf(text)
	for i := startLength; i <= len(words); i++ {
		starting := byKey[strings.Join(words[i-startLength:i], " ")]
		found = append(found, starting[:min(alike, len(starting))]...)
	}
	return found
}

// quotedAlone is quoted for an entry that cites none of the changes. If it cites anything, it is another's however alike their
// texts are, unless the commit does not tell its number. The commit then takes the entry's.
func (b *block) quotedAlone(changes []*change) *change {
	if !b.citesChange() {
		return b.quoted(changes)
	}
	found := b.quoted(slices.DeleteFunc(changes, func(c *change) bool { return c.PR != 0 || c.isPublished }))
	numbers := citedNumber.FindAllStringSubmatch(b.text, -1)
	if found == nil || numbers == nil || strings.Contains(b.text, "/commit/") {
		return nil
	}
	found.PR, _ = strconv.Atoi(numbers[len(numbers)-1][1]) // it has nine digits at most
	found.lacksNumber = true
	return found
}

// quoted returns the change with the longest text that an entry has, or nil.
func (b *block) quoted(changes []*change) *change {
	var longest *change
	for _, c := range changes {
		if c.isQuotedIn(b.text) && (longest == nil || len(c.Summary) > len(longest.Summary)) {
			longest = c
		}
	}
	return longest
}

func (c *change) isQuotedIn(entry string) bool {
	return c.Summary != "" && (strings.Contains(entry, c.Summary) || strings.Contains(entry, c.capitalized))
}
