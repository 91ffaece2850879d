package file

import (
	"regexp"
	"slices"
	"strings"
)

const (
	gateState     = `\w+, (?:locked (?:on|off)|(?:on|off) by default)`
	gateReference = `(?:#\d+|\[[^\]]+\]\(\S+\)|KEP-\d+)`
	moduleVersion = `(?:v\d\S*|[0-9a-f]{7})`
)

// generatedLine matches what the built-in template writes that holds nobody's words.
var generatedLine = regexp.MustCompile("^(?:" + strings.Join([]string{
	"`[^`]+`: (?:was )?" + gateState + "(?: → " + gateState + `)?(?: \(` + gateReference + "(?:, " + gateReference + `)*\))?`,
	`\S+: ` + moduleVersion + "(?: → " + moduleVersion + ")?",
	`_Nothing has changed\._`,
	`\S+ \| [0-9a-f]{128}`,
	`filename \| sha512 hash|name \| architectures|-+ \| -+`,
}, "|") + ")$")

// generatedHeading matches the built-in template's fixed headings.
var generatedHeading = regexp.MustCompile("^(?:" + strings.Join([]string{
	`(?:Changelog since|Downloads for) \S+`,
	`Container Images|Highlights|Known Issues|Important Security Information|Developer Notes|Changes by (?:Kind|SIG|Area)`,
	`Feature Gates|Removed|Locked|Default Changed|Deprecated|Promoted|Added|Otherwise Changed`,
	`Dependencies|Changed`,
}, "|") + ")$")

// withoutGenerated drops the blocks that gatelog is known by their shape to have written.
func withoutGenerated(blocks []Block) []Block { return slices.DeleteFunc(blocks, Block.IsGenerated) }

// IsGenerated reports whether a block has the shape of a gate change, a
// dependency, a download or a fixed heading.
func (b Block) IsGenerated() bool {
	if b.Level > 0 {
		return generatedHeading.MatchString(b.Text)
	}
	return generatedLine.MatchString(b.Text)
}
