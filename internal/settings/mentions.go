package settings

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// nearby is how many bytes around a name are searched, since a line may be a whole minified file.
const nearby = 500

var (
	// setsNothing matches the keys of prose, of an object's state, and of copies of the object.
	setsNothing = regexp.MustCompile(`^(?:description|(?:.*/)?last-applied-configuration|managedFields|status)$`)
	// meansOtherThing matches the keys under which a gate's name is that of an API's kind or of a plugin.
	meansOtherThing = regexp.MustCompile(`(?i)kinds?$|admission|plugins?$`)

	leadingKey = regexp.MustCompile(`^([\s-]*)"?([\w./$-]+)"?\s*:(?:\s+(\w*)|$)`)
	// lastKey captures the key or flag whose value the end of a text lies in.
	lastKey      = regexp.MustCompile(`([\w./$-]+)\\?["']?\s*[:=][^:=]*$`)
	hasValue     = regexp.MustCompile(`(?i)^\\?["']?\s*[:= ]\s*\\?["']?(?:true|false|on|off|yes|no|enabled|disabled|[01])\b`)
	wordBefore   = regexp.MustCompile("(?:^|\\s)[A-Za-z]+,? [`'\"]?$")
	wordAfter    = regexp.MustCompile("^[`'\"]?[,.]? [a-z]+(?:[ ,.]|$)")
	listsObjects = regexp.MustCompile(`\b(?:kubectl|oc)\b.* (?:get|describe|delete|explain|wait) +$`)
	// pathToGate captures the name in "featureGates.Name=true", which is a gate even if it is not known.
	pathToGate   = regexp.MustCompile(`(?i:feature[-_]?gates)[./]([A-Z]\w+)`)
	testLabel    = regexp.MustCompile(`\[Feature(?:Gate)?\\?:$`)
	commentStart = regexp.MustCompile(`^\s*(?:#|;|//)|\s#\s`)
)

// gateNames yields where each name of a gate starts in some text, and the name.
func (s *Scanner) gateNames(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for i := range len(text) + 1 {
			if isAlphanumericAt(text, i) && (i == 0 || text[i-1] != '\\') {
				continue
			}
			if s.isGate[text[start:i]] && !yield(start, text[start:i]) {
				return
			}
			start = i + 1
		}
	}
}

// outerKey is a key that later lines are indented under.
type outerKey struct {
	name   string
	indent int
}

// mentions returns the gates that the file names outside the settings that were found. It goes
// by lines and their indentation, so that it also serves a template or a script.
func (f *finder) mentions() []Setting {
	isRead := f.readPlaces()
	var found []Setting
	var outer []outerKey
	kind := ""
	for i, line := range f.lines {
		outer = keysOver(outer, line)
		switch match := leadingKey.FindStringSubmatch(line); {
		case match == nil:
		case match[1] == "" && match[2] == "kind":
			kind = match[3]
		case match[2] == "value" && i > 0:
			// In a list of names and values, the name on the line above is the key.
			if _, name, isNamed := strings.Cut(f.lines[i-1], "name: "); isNamed {
				outer[len(outer)-1].name = strings.Trim(name, `"' `)
			}
		}
		for index, name := range f.namesIn(line) {
			at := namedLine{name, i + 1}
			if !isRead[at] && maySet(line[:index], line[index+len(name):], outer, kind) {
				isRead[at] = true
				found = append(found, Setting{Gate: name, Place: f.placeAt(i+1, index)})
			}
		}
	}
	return found
}

// namesIn is gateNames, and also yields a name that the line itself says is a gate's.
func (f *finder) namesIn(line string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for index, name := range f.gateNames(line) {
			if !yield(index, name) {
				return
			}
		}
		// Looking for the end of "Gates." or "gates/" first spares nearly every line the slower search.
		if !strings.Contains(line, "ates.") && !strings.Contains(line, "ates/") {
			return
		}
		for _, at := range pathToGate.FindAllStringSubmatchIndex(line, -1) {
			if hasValue.MatchString(line[at[3]:]) && !yield(at[2], line[at[2]:at[3]]) {
				return
			}
		}
	}
}

type namedLine struct {
	gate string
	line int
}

func (f *finder) readPlaces() map[namedLine]bool {
	places := map[namedLine]bool{}
	for _, g := range f.groups {
		for _, setting := range g.Settings {
			name := setting.Gate[strings.LastIndex(setting.Gate, ":")+1:] // it may have another component's prefix
			places[namedLine{name, setting.Line}] = true
		}
	}
	return places
}

// keysOver returns the keys that a line lies under, its own included, given those of the line before.
func keysOver(outer []outerKey, line string) []outerKey {
	content := strings.TrimLeft(line, " \t-")
	if content == "" || strings.ContainsAny(content[:1], "#{") {
		return outer
	}
	indent := len(line) - len(content)
	outer = slices.DeleteFunc(outer, func(key outerKey) bool { return key.indent >= indent })
	if match := leadingKey.FindStringSubmatch(line); match != nil {
		outer = append(outer, outerKey{name: match[2], indent: indent})
	}
	return outer
}

// maySet reports whether a gate's name, between two parts of a line, could be a setting of that gate.
func maySet(before, after string, outer []outerKey, kind string) bool {
	if commentStart.MatchString(before[:min(len(before), nearby)]) {
		return false
	}
	before = before[max(0, len(before)-nearby):]
	var keys []string
	for _, key := range outer {
		keys = append(keys, key.name)
	}
	if match := lastKey.FindStringSubmatch(before); match != nil {
		keys = append(keys, match[1])
	}
	switch {
	case slices.ContainsFunc(keys, setsNothing.MatchString):
		return false
	case hasValue.MatchString(after):
		return true
	case wordBefore.MatchString(before) && wordAfter.MatchString(after):
		return false // a sentence
	case testLabel.MatchString(before), listsObjects.MatchString(before):
		return false
	case mayHoldSettings(before), slices.ContainsFunc(keys, mayHoldSettings):
		return true
	}
	isPartOfName := strings.HasSuffix(before, ".") || strings.HasSuffix(before, "/")
	return !isPartOfName && !meansOtherThing.MatchString(kind) && !slices.ContainsFunc(keys, meansOtherThing.MatchString)
}
