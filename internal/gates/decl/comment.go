package decl

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
)

// Comment is every comment line that belongs to a gate.
type Comment []Line

// Line is one line of a comment, without its markers or the space around it.
type Line struct {
	Text string
	Span
	// OnEntries is set for a comment beside the gate's entries, not its constant.
	OnEntries bool
}

var (
	// closeValue matches what may follow a tag's colon with no space between.
	closeValue = regexp.MustCompile(`^(?:\s|@|https?:|v?\d)`)
	// webAddress matches a URL, a bare "kep.k8s.io/12", or a path such as "../keps/12-cache".
	webAddress = regexp.MustCompile("(?:https?://|\\bkep\\.k8s\\.io/)[^\\s<>()\"'`\\]]+" +
		`|\B(?:\.\./)*/keps/[\w./-]+` +
		`|\bkeps/[\w./-]+`)
	// reference matches "12", "#12", "KEP-12" and "owner/repo#12".
	reference = regexp.MustCompile(`(?i)^(?:[\w.-]+/[\w.-]+#|#|kep[- ]?)?\d+\b`)
	// mention matches "@name" and "@org/team", without a full stop that follows.
	mention = regexp.MustCompile(`@\s?([\w][\w./-]*\w|\w)`)
	// bareLogins matches "dev-a, dev-b".
	bareLogins  = regexp.MustCompile(`^[\w-]+(?:\s*,\s*[\w-]+)*$`)
	placeholder = regexp.MustCompile(`(?i)^(?:n/?a|none|tbd|todo)$`)
	versionText = regexp.MustCompile(`^v?\d+\.\d+`)
	// directive matches a line that is meant for a tool, such as "nolint" or "+optional".
	directive = regexp.MustCompile(`^(?:gatelog:|nolint\b|go:\w|lint:\w|\+\w)`)
)

// Tag splits "Main PR: x" into "main pr" and "x". The name is empty if the
// line has no tag.
func (l Line) Tag() (name, value string) {
	name, rest, hasColon := strings.Cut(l.Text, ":")
	if !hasColon || !isTagName(name) || !startsTagValue(rest) {
		return "", ""
	}
	name = strings.TrimPrefix(strings.ToLower(name), "github ")
	if name == "owners" || name == "keps" || name == "issues" {
		name = strings.TrimSuffix(name, "s")
	}
	return name, strings.TrimSpace(rest)
}

// isTagName allows a few words of letters. It runs several times for each line, and a regular expression was too slow.
func isTagName(name string) bool {
	const longest = 16
	isOther := func(r rune) bool { return r != ' ' && (r > unicode.MaxASCII || !unicode.IsLetter(r)) }
	return name != "" && name[0] != ' ' && len(name) <= longest && !strings.ContainsFunc(name, isOther)
}

// startsTagValue holds for what follows the colon in "kep: 12" and "owner:@name", but not in "https://example.com".
func startsTagValue(rest string) bool {
	return rest == "" || rest[0] == ' ' || closeValue.MatchString(rest)
}

// Stage reads a line such as "alpha: v1.5". The version is zero if it gives none.
func (l Line) Stage() (stage featuregates.Stage, version featuregates.Version, ok bool) {
	name, value := l.Tag()
	if err := stage.UnmarshalText([]byte(name)); err != nil || stage == "" {
		return "", featuregates.Version{}, false
	}
	version, _ = featuregates.ParseVersion(versionText.FindString(value))
	return stage, version, true
}

// LinkTags are the tags that introduce a link.
func LinkTags() []string { return []string{"kep", "issue", "pr", "main pr"} }

// Links returns what follows a link tag, and any KEP address.
func (l Line) Links() []string {
	name, value := l.Tag()
	tagged := slices.Contains(LinkTags(), name)
	if !tagged && !strings.Contains(l.Text, "/") {
		return nil // most lines are prose, and the pattern is slow
	}
	var links []string
	for _, address := range webAddress.FindAllString(l.Text, -1) {
		address = strings.TrimRight(address, ".,;:")
		if strings.HasPrefix(address, "kep.k8s.io/") {
			address = "https://" + address
		}
		if tagged || isKEP(address) {
			links = append(links, address)
		}
	}
	if !tagged || links != nil {
		return links
	}
	if number := reference.FindString(value); number != "" {
		return []string{number}
	}
	return nil
}

func isKEP(address string) bool {
	_, ok := kep.ParseLink(address)
	return ok
}

func (l Line) owners() []string {
	name, value := l.Tag()
	if name != "owner" {
		return nil
	}
	var logins []string
	for _, match := range mention.FindAllStringSubmatch(value, -1) {
		logins = append(logins, match[1])
	}
	if logins == nil && bareLogins.MatchString(value) && !placeholder.MatchString(value) {
		logins = strings.Fields(strings.ReplaceAll(value, ",", " "))
	}
	return logins
}

// IsProse reports whether the line is neither a known tag nor meant for a tool.
func (l Line) IsProse() bool {
	name, _ := l.Tag()
	name = strings.TrimSpace(name)
	if name == "owner" || slices.Contains(LinkTags(), name) {
		return false
	}
	// With no version, a line such as "Deprecated: use Cache" is prose.
	_, version, _ := l.Stage()
	return version.IsZero() && !directive.MatchString(l.Text)
}

// Describe fills in the gate's owners, links and description.
func (c Comment) Describe(gate *featuregates.Gate) {
	var prose []string
	for _, line := range c {
		gate.Owners = union(gate.Owners, line.owners())
		gate.Links = union(gate.Links, line.Links())
		if line.IsProse() && !line.OnEntries {
			prose = append(prose, strings.Fields(line.Text)...)
		}
	}
	gate.Description = strings.Join(prose, " ")
}

// Part returns where the bytes from start to end of the line's text stand.
func (l Line) Part(start, end int) Span {
	at := func(i int) token.Position {
		position := l.Start
		position.Offset += i
		position.Column += i
		return position
	}
	return Span{Start: at(start), End: at(end)}
}
