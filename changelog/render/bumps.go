package render

import (
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/changelog"
)

// bump is a note such as "Bump example.com/a from 1.0 to 1.1 in /tools", in its parts.
type bump struct{ verb, what, from, to, where, rest string }

const (
	bumpVerb = `(?i)^(?P<verb>(?:bump|updat|upgrad)(?:e?s|e?d|e)?) `
	// bumpVersions matches " from 1.0 to v1.1".
	bumpVersions = "(?: from (?P<from>\\S+))? to (?P<to>[`~^>=v]*(?:\\d[\\w.+-]*?|[0-9a-f]{7,})`?)"
	bumpEnd      = `(?P<where> in /\S*?)?(?: across \d+ director(?:y|ies))?(?: with \d+ updates?)?` +
		`(?P<rest>(?: in the \S+ group| across \d+ director(?:y|ies)| \[security\])*\.?)$`
)

var (
	// moduleBump is narrow, since it is tried on every note.
	moduleBump = regexp.MustCompile(bumpVerb + `(?P<what>(?:module |dependency )?\S+)` + bumpVersions + bumpEnd)
	// anyBump also matches a group, and a title that was too long for its versions.
	anyBump = regexp.MustCompile(bumpVerb + `(?P<what>.+?)(?:` + bumpVersions + `)?` + bumpEnd)
)

// parseBump reads a note that says nothing but that a dependency has a new version.
func (o Options) parseBump(note changelog.Note) (bump, bool) {
	const longest = 300
	if len(note.Text) > longest || note.ActionRequired || note.Verbatim {
		return bump{}, false
	}
	pattern := moduleBump
	isByBot := o.Conventions.IsBot(note.Author)
	if isByBot || note.Kind == "dependency" && note.From == changelog.FromTitles {
		pattern = anyBump
	}
	match := pattern.FindStringSubmatch(note.Text)
	if match == nil {
		return bump{}, false
	}
	part := func(name string) string { return match[pattern.SubexpIndex(name)] }
	// A person's "Upgrade Widget to v2" is as likely to be about an API.
	isBump := strings.HasPrefix(strings.ToLower(part("verb")), "bump") || strings.ContainsAny(part("what")+part("to"), "./")
	if pattern == moduleBump && part("from") == "" && !isBump {
		return bump{}, false
	}
	return bump{verb: part("verb"), what: part("what"), from: part("from"), to: part("to"), where: part("where"), rest: part("rest")}, true
}

// noise is what two notes on one dependency may differ in.
var noise = regexp.MustCompile("^(?:the|module|dependency) |`")

func (b bump) key() string { return noise.ReplaceAllString(strings.ToLower(b.what), "") + b.where }

// joinBumps returns a text that goes from the version before the first bump to that after the last.
func (o Options) joinBumps(notes []changelog.Note) (string, bool) {
	var bumps []bump
	for _, note := range notes {
		b, ok := o.parseBump(note)
		if !ok {
			return "", false
		}
		bumps = append(bumps, b)
	}
	// Pull requests do not always merge in the order of their numbers.
	if !slices.ContainsFunc(bumps, func(b bump) bool { return !b.isUpgrade() }) {
		slices.SortStableFunc(bumps, func(a, b bump) int { return version(a.to).Compare(version(b.to)) })
	}
	first, last := bumps[0], bumps[len(bumps)-1]
	text := last.verb + " " + last.what
	if first.from != "" && last.to != "" && first.from != last.to {
		text += " from " + first.from
	}
	if last.to != "" {
		text += " to " + last.to
	}
	// A later bump does not make an earlier fix any less one of security.
	const security = " [security]"
	isSecurity := func(b bump) bool { return strings.Contains(strings.ToLower(b.rest), security) }
	if slices.ContainsFunc(bumps, isSecurity) && !isSecurity(last) {
		return text + last.where + security + last.rest, true
	}
	return text + last.where + last.rest, true
}

// isUpgrade reports whether the bump is known to go forward, from one version to another.
func (b bump) isUpgrade() bool {
	from, to := version(b.from), version(b.to)
	return from != nil && to != nil && from.LessThan(to)
}

// version returns nil for a digest, or for nothing.
func version(text string) *semver.Version {
	parsed, _ := semver.NewVersion(strings.Trim(text, "`")) // nil says enough
	return parsed
}
