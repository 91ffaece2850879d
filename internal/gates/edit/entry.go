package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Editor changes some of a tree's gates, and takes its style from them all.
type Editor struct {
	Gates []decl.Declaration
	Texts Texts
	// Building is the version in development. It may be zero where no text needs it.
	Building featuregates.Version
}

// entry is one as it is written, and what it says.
type entry struct {
	literal
	spec featuregates.Spec
}

func (e Editor) entryOf(d decl.Declaration, i int) entry {
	at := d.Entries[i].Span
	return entry{literal: literal{text: e.Texts.At(at), isGo: d.IsInGo(), column: at.Start.Column - 1}, spec: d.Specs[i]}
}

// isEditable reports whether a gate's last entry is spelt out within its declaration, where no other gate can share it.
func (e Editor) isEditable(d decl.Declaration) bool {
	last := len(d.Entries) - 1
	at := d.Entries[last].Start
	return d.Pattern == "" && d.Whole.Contains(at.Filename, at.Offset) && e.entryOf(d, last).fields() != nil
}

// Restate gives a gate a stage, a default and a lock from the version in development on.
func (e Editor) Restate(d decl.Declaration, state featuregates.Spec) (Files, error) {
	last := len(d.Entries) - 1
	at := d.Entries[last].Span
	if !e.isEditable(d) {
		return nil, fmt.Errorf("%s: the entry of %s is not spelt out there with named fields; write it so, or change it by hand", d.Key.Start, d.Name)
	}
	if d.Versioned() && e.Building.IsZero() {
		return nil, ErrNoVersion
	}
	if d.Versioned() {
		state.Version = e.Building
	}
	old := e.entryOf(d, last)
	text := e.Texts(d.File)
	isReleased := old.spec.Version != state.Version
	if isReleased {
		old = e.copyOf(d, last)
	}
	written, err := e.styleOf(d).restate(old, state)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w; change %s by hand", at.Start, err, d.Name)
	case isReleased:
		return Files{d.File: {appendEntry(text, at, written)}}, nil
	case last > 0 && d.Specs[last-1].SameState(state):
		return Files{d.File: DeleteEntry(text, at)}, nil // it undoes a step of this release
	}
	return Files{d.File: {replace(at, written)}}, nil
}

// copyOf returns an entry without what is true of it alone.
func (e Editor) copyOf(d decl.Declaration, i int) entry {
	copied := e.entryOf(d, i)
	copied.text = withoutComments(d.File, copied.text)
	copied.literal = copied.without(e.styleOf(d).minCompatibility).without("orEarlier")
	return copied
}

func withoutComments(file, text string) string {
	for _, comment := range comments(file, text) {
		before, after, _ := strings.Cut(text, comment)
		before = strings.TrimRight(before, " \t")
		if strings.HasSuffix(before, "\n") {
			after = strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
		}
		text = before + after
	}
	return text
}

// appendEntry leaves a comment on the line of the last entry where it is.
func appendEntry(text []byte, last decl.Span, written string) textedit.Edit {
	lead := textedit.Lead(text, last.Start.Offset)
	_, end, alone := ownLines(text, last)
	switch {
	case alone && isGo(last.Start.Filename):
		return textedit.Insert(end, lead+written+",\n")
	case alone:
		return textedit.InsertLines(text, end, lead+written+"\n")
	case strings.TrimSpace(lead) == "":
		return textedit.Insert(last.End.Offset, ",\n"+lead+written)
	}
	return textedit.Insert(last.End.Offset, ", "+written)
}

// entryStyle is how one file writes its entries.
type entryStyle struct {
	// These are the names of the fields.
	version, stage, value, lock, minCompatibility string
	// models are the file's entries, the last first.
	models []entry
}

func (e Editor) styleOf(d decl.Declaration) entryStyle {
	style := entryStyle{version: "version", stage: "stage", value: "default", lock: "locked", minCompatibility: "minCompatibilityVersion"}
	switch {
	case d.IsInGo():
		style = entryStyle{version: "Version", stage: "PreRelease", value: "Default", lock: "LockToDefault", minCompatibility: "MinCompatibilityVersion"}
	case IsKubernetesList(e.Texts(d.File), d):
		style.stage, style.lock = "preRelease", "lockToDefault"
	}
	for _, other := range e.Gates {
		for i, at := range other.Entries {
			if at.Start.Filename == d.File && other.Pattern == "" {
				style.models = append(style.models, e.entryOf(other, i))
			}
		}
	}
	slices.Reverse(style.models)
	return style
}

// restate changes the fields of an entry that differ from a state.
func (s entryStyle) restate(old entry, state featuregates.Spec) (string, error) {
	s.models = append([]entry{old}, s.models...)
	l := old.literal
	set := func(name, value string) { l = l.set(name, value, s.fieldsAfter(name)) }
	if state.Version != old.spec.Version {
		version := s.versionText(state.Version)
		if version == "" {
			return "", fmt.Errorf("no entry here spells out its version, so there is no telling how to write %s", state.Version)
		}
		set(s.version, version)
	}
	if state.Stage != old.spec.Stage {
		set(s.stage, s.stageText(state.Stage))
	}
	if state.Default != old.spec.Default {
		set(s.value, strconv.FormatBool(state.Default))
	}
	spellsOutUnlocked := slices.ContainsFunc(s.models, func(m entry) bool { return m.get(s.lock) == "false" })
	switch {
	case state.Locked == old.spec.Locked:
	case state.Locked || spellsOutUnlocked:
		set(s.lock, strconv.FormatBool(state.Locked))
	default:
		l = l.without(s.lock)
	}
	return l.text, nil
}

// fieldsAfter returns the fields that most often follow another.
func (s entryStyle) fieldsAfter(name string) []string {
	var orders []string
	for _, model := range s.models {
		fields := model.fields()
		if i := indexOf(fields, name); i >= 0 {
			var after []string
			for _, f := range fields[i+1:] {
				after = append(after, f.name)
			}
			orders = append(orders, strings.Join(after, " "))
		}
	}
	return strings.Fields(commonest(orders))
}

// commonest returns the first of the values that occur most often, or the zero value.
func commonest[T comparable](values []T) T {
	counts := map[T]int{}
	for _, value := range values {
		counts[value]++
	}
	var best T
	most := 0
	for _, value := range values {
		if counts[value] > most {
			best, most = value, counts[value]
		}
	}
	return best
}

// versionNumbers matches the "1.30" of MustParse and the "1, 30" of MajorMinor, and captures what stands around and between the numbers.
var versionNumbers = regexp.MustCompile(`^(|.*?[^\w.]|.*?\bv)\d+(\.|,\s*)\d+(.*)$`)

// versionText returns "" if every version is behind a name.
func (s entryStyle) versionText(version featuregates.Version) string {
	for _, model := range s.models {
		if parts := versionNumbers.FindStringSubmatch(model.get(s.version)); parts != nil {
			return fmt.Sprint(parts[1], version.Major(), parts[2], version.Minor(), parts[3])
		}
	}
	return ""
}

// stageWord captures the name of a stage, and what stands around it.
var stageWord = regexp.MustCompile(`^(|\w+\.|["'])((?i)alpha|beta|ga|stable|deprecated)(["']?)$`)

func (s entryStyle) stageText(stage featuregates.Stage) string {
	var same, like string
	for _, model := range s.models {
		parts := stageWord.FindStringSubmatch(model.get(s.stage))
		switch {
		case parts == nil:
		case model.spec.Stage == stage:
			same = cmp.Or(same, parts[0])
		case !model.isGo || parts[3] == "":
			like = cmp.Or(like, parts[1]+inCaseOf(parts[2], stage)+parts[3])
		}
	}
	return cmp.Or(same, like, s.plainStage(stage))
}

// plainStage needs no import: it is the value that component-base gives a stage.
func (s entryStyle) plainStage(stage featuregates.Stage) string {
	switch {
	case !s.models[0].isGo:
		return string(stage)
	case stage == featuregates.GA:
		return `""`
	}
	return strconv.Quote(strings.ToUpper(string(stage)))
}

// inCaseOf spells a stage in lower case if a model is.
func inCaseOf(model string, stage featuregates.Stage) string {
	if model == strings.ToLower(model) {
		return strings.ToLower(string(stage))
	}
	return string(stage)
}
