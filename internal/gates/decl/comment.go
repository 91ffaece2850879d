package decl

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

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
	tagLine     = regexp.MustCompile(`^([A-Za-z][A-Za-z ]{0,15}):(?:\s+|$|(@|https?:|v?\d))`)
	webAddress  = regexp.MustCompile("(?:https?://|\\bkep\\.k8s\\.io/)[^\\s<>()\"'`\\]]+|\\B(?:\\.\\./)*/keps/[\\w./-]+|\\bkeps/[\\w./-]+")
	reference   = regexp.MustCompile(`(?i)^(?:[\w.-]+/[\w.-]+#|#|kep[- ]?)?\d+\b`)
	mention     = regexp.MustCompile(`@\s?([\w][\w./-]*\w|\w)`)
	bareLogins  = regexp.MustCompile(`^[\w-]+(?:\s*,\s*[\w-]+)*$`)
	placeholder = regexp.MustCompile(`(?i)^(?:n/?a|none|tbd|todo)$`)
	versionText = regexp.MustCompile(`^v?\d+\.\d+`)
	removal     = regexp.MustCompile(`(?i)\b(?:remove?d?|removal|deleted?|drop(?:ped)?)\b` +
		`(?:\s+(?:it|this|the|feature|gate|flag|completely|entirely|planned|scheduled|is))*` +
		`\s*(?:(in|at|by|for|with|from|after)\s+(?:the\s+)?(?:release\s+|version\s+|kubernetes\s+|k8s\s+)?|:\s*|in \+\d+ releases \(|\()v?(\d+\.\d+)`)
	notAPlan   = regexp.MustCompile(`(?i)(?:\b(?:was|were|been|not|never|(?:which|that)(?: \w+){0,2})|n't)(?: be)?\s+$`)
	directive  = regexp.MustCompile(`^(?:gatelog:|nolint\b|go:\w|lint:\w|\+\w)`)
	waiverLine = regexp.MustCompile(`(?:^|\s)gatelog:ignore\b\s*(\S*)\s*(.*)`)
)

// Tag splits "Main PR: x" into "main pr" and "x". The name is empty if the
// line has no tag.
func (l Line) Tag() (name, value string) {
	match := tagLine.FindStringSubmatch(l.Text)
	if match == nil {
		return "", ""
	}
	name = strings.TrimPrefix(strings.ToLower(match[1]), "github ")
	if name == "owners" || name == "keps" || name == "issues" {
		name = strings.TrimSuffix(name, "s")
	}
	return name, strings.TrimSpace(l.Text[len(match[1])+1:])
}

// Stage reads a line such as "alpha: v1.5". The version is zero if it gives none.
func (l Line) Stage() (stage featuregates.Stage, version featuregates.Version, ok bool) {
	name, value := l.Tag()
	if stage.UnmarshalText([]byte(name)) != nil {
		return "", version, false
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
	var links []string
	for _, address := range webAddress.FindAllString(l.Text, -1) {
		address = strings.TrimRight(address, ".,;:")
		if strings.HasPrefix(address, "kep.k8s.io/") {
			address = "https://" + address
		}
		if _, isKEP := kep.ParseLink(address); tagged || isKEP {
			links = append(links, address)
		}
	}
	if number := reference.FindString(value); tagged && links == nil && number != "" {
		links = append(links, number)
	}
	return links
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
	_, version, _ := l.Stage()
	return name != "owner" && !slices.Contains(LinkTags(), name) && version.IsZero() && !directive.MatchString(l.Text)
}

// Describe fills in the gate's owners, links and description.
func (c Comment) Describe(gate *featuregates.Gate) {
	var prose []string
	for _, line := range c {
		gate.Owners, gate.Links = union(gate.Owners, line.owners()), union(gate.Links, line.Links())
		if line.IsProse() && !line.OnEntries {
			prose = append(prose, strings.Fields(line.Text)...)
		}
	}
	gate.Description = strings.Join(prose, " ")
}

// RemoveIn returns the version of a remark such as "remove in 1.36". Of
// several, the latest counts, since a plan is put off more often than brought forward.
func (c Comment) RemoveIn() (version featuregates.Version) {
	for i, line := range c {
		text := line.Text
		if i+1 < len(c) && c[i+1].Start.Line == line.Start.Line+1 {
			text += " " + c[i+1].Text // a sentence may wrap
		}
		for _, at := range removal.FindAllStringSubmatchIndex(text, -1) {
			planned, err := featuregates.ParseVersion(text[at[4]:at[5]])
			if at[2] >= 0 && strings.EqualFold(text[at[2]:at[3]], "after") {
				planned = planned.AddMinor(1)
			}
			if err == nil && at[0] < len(line.Text) && version.Before(planned) && !notAPlan.MatchString(text[:at[0]]) {
				version = planned
			}
		}
	}
	return version
}

// Waiver is a "gatelog:ignore RULE reason" comment.
type Waiver struct {
	Rule, Reason string
	Span
}

// Waives reports whether the comment waives a rule, with a reason.
func (c Comment) Waives(rule string) bool {
	return slices.ContainsFunc(c.Waivers(), func(w Waiver) bool { return w.Rule == rule && w.Reason != "" })
}

// Waivers returns one waiver for each rule that the comment names.
func (c Comment) Waivers() []Waiver {
	var waivers []Waiver
	for _, line := range c {
		if match := waiverLine.FindStringSubmatch(line.Text); match != nil {
			for rule := range strings.SplitSeq(strings.TrimRight(match[1], ":,"), ",") {
				waivers = append(waivers, Waiver{Rule: rule, Reason: strings.Trim(match[2], " -:/"), Span: line.Span})
			}
		}
	}
	return waivers
}

// Part returns where the bytes from start to end of the line's text stand.
func (l Line) Part(start, end int) Span {
	at := func(i int) token.Position {
		position := l.Start
		position.Offset, position.Column = position.Offset+i, position.Column+i
		return position
	}
	return Span{Start: at(start), End: at(end)}
}
