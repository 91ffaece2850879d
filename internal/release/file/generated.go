package file

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

const (
	gateState     = `(?:\w+, )?(?:locked (?:on|off)|(?:on|off) by default)`
	gateReference = `(?:#\d+|\[[^\]]+\]\(\S+\)|KEP-\d+)`
	moduleVersion = `(?:(?:v\d|(?:go)?1\.)[^\s\]]*|[0-9a-f]{7})`
)

// These match what the built-in template writes that holds nobody's words.
var (
	gateItem   = lazyregexp.New("^`[^`]+`: (?:was )?" + gateState + "(?: → " + gateState + `)?(?: \(` + gateReference + "(?:, " + gateReference + `)*\))?$`)
	moduleItem = lazyregexp.New(`^(?:[a-z0-9.-]+\.[a-z]+(?:/\S+)?|go|toolchain): \[?` + moduleVersion + "(?: → " + moduleVersion + `)?(?:\]\(\S+\))?$`)
	fixedLine  = lazyregexp.New(`^(?:_Nothing has changed\._|\S+ \| [0-9a-f]{128}|filename \| sha512 hash|name \| architectures|-{8} \| -{11}|-{4} \| -{13})$`)
)

// generatedHeading matches the built-in template's fixed headings.
var generatedHeading = lazyregexp.New("^(?:" + strings.Join([]string{
	`(?:Changelog since|Downloads for) \S+`,
	`Container Images|Highlights|Known Issues|Important Security Information|Developer Notes|Changes by (?:Kind|SIG|Area)`,
	`Feature Gates|Removed|Locked|Default Changed|Deprecated|Promoted|Added|Otherwise Changed`,
	`Dependencies|Changed`,
}, "|") + ")$")

// withoutGenerated drops the blocks that gatelog is known by their shape to have written.
func (s *Section) withoutGenerated(blocks []Block) []Block {
	hasDependencies := slices.ContainsFunc(s.Blocks, func(b Block) bool { return b.Level > 0 && b.Text == "Dependencies" })
	return slices.DeleteFunc(blocks, func(b Block) bool { return b.IsGenerated() && (hasDependencies || !b.isModule()) })
}

// IsGenerated reports whether a block has the shape of a gate change, a
// dependency, a download or a fixed heading.
func (b Block) IsGenerated() bool {
	switch {
	case b.Level > 0:
		return generatedHeading.MatchString(b.Text)
	case b.IsItem:
		return gateItem.MatchString(b.Text) || b.isModule()
	}
	return fixedLine.MatchString(b.Text)
}

func (b Block) isModule() bool {
	return moduleItem.MatchString(b.Text) && slices.Contains([]string{"Added", "Changed", "Removed"}, b.Under)
}
