package table

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/featuregates"
)

// none stands for a column that a list lacks.
const none = -1

// removed is what a table may give as the stage of a gate that is gone.
const removed featuregates.Stage = "Removed"

// columns are those that gatelog knows. They are told by what they hold, since a header may be in any language.
type columns struct {
	name, stage, value, since, until int
	// byStage has those that say in which release a gate reached a stage.
	byStage map[featuregates.Stage]int
}

var (
	markup     = regexp.MustCompile("<sup>.*?</sup>|\\[\\^[^\\]]*\\]|\\]\\([^)]*\\)|\\]\\[[^\\]]*\\]|<[^>]*>|[`*\\[\\]\\\\]|^_|_$")
	identifier = regexp.MustCompile(`^([A-Za-z][\w./-]*\w)(?: \(.*\))?$`)
	stageWord  = regexp.MustCompile(`(?i)\b(?:alpha|beta|ga|stable|graduated|deprecated|removed)\b`)
	valueWord  = regexp.MustCompile(`(?i)\b(?:true|false|on|off|enabled|disabled|yes|no)\b|[✅❌✓✗]`)
	// versionWord captures the "v", the two numbers that count, and any patch.
	versionWord = regexp.MustCompile(`([vV]?)(\d+\.\d+)(\.\d+)?`)
	removedWord = regexp.MustCompile(`(?i)(?:\||\bwas) *removed\b`)
	currentWord = regexp.MustCompile(`(?i)\b(?:current|latest|main|master)\b`)
	noValue     = regexp.MustCompile(`(?i)^(?:n/?a|none|tbd|[-–—/]*)$`)

	sinceHeader = regexp.MustCompile(`\b(?:since|from|introduced|added)\b`)
	untilHeader = regexp.MustCompile(`\b(?:until|to)\b`)
	stageHeader = regexp.MustCompile(`^(?:current |feature )?(?:stage|status|maturity)$`)
	// defaultHeader matches "default value" and "enabled by default", also beside a translation. It does not match "disabled by default" or "default on Windows".
	defaultHeader = regexp.MustCompile(`^(?:[^a-z]|\b(?:is|enabled|on|by|defaults?|value|state|setting|status)\b)*$`)
	// otherFlag matches the header of a column of true and false that is not the default.
	otherFlag = regexp.MustCompile(`default|lock|requir|support|restart|windows|linux|deprecat|dynamic`)
)

func plain(written string) string { return strings.TrimSpace(markup.ReplaceAllString(written, "")) }

func findColumns(header *Row, rows []*Row, isGate func(string) bool) columns {
	c := columns{name: none, stage: none, value: none, since: none, until: none, byStage: map[featuregates.Stage]int{}}
	mostGates := 0
	var stages, flags, versions []int
	for column, title := range header.values() {
		var filled []string
		gates := 0
		for _, row := range rows {
			if value := row.value(column); !noValue.MatchString(value) {
				filled = append(filled, value)
			}
			if name := identifier.FindStringSubmatch(row.value(column)); name != nil && isGate(name[1]) {
				gates++
			}
		}
		switch {
		case gates > mostGates:
			c.name, mostGates = column, gates
		case mostlyStartWith(versionWord, filled):
			versions = append(versions, column)
		case stageHeader.MatchString(title) && slices.ContainsFunc(filled, stageWord.MatchString):
			c.stage = column
		case mostlyStartWith(stageWord, filled):
			stages = append(stages, column)
		case mostlyStartWith(valueWord, filled) && strings.Contains(title, "default") && defaultHeader.MatchString(title):
			c.value = column
		case mostlyStartWith(valueWord, filled) && !otherFlag.MatchString(title) && isTrueOrFalse(filled[0]):
			flags = append(flags, column)
		}
	}
	// With several, each is for one release or one component.
	if len(stages) == 1 && c.stage == none {
		c.stage = stages[0]
	}
	// A header in another language is believed beside a column of stages.
	if c.value == none && len(flags) == 1 && c.stage != none {
		c.value = flags[0]
	}
	c.nameVersions(header.values(), versions, rows)
	return c
}

// mostlyStartWith reports whether four values in five start with a kind of word. An empty column,
// such as "GA release" before any gate is GA, counts as one of versions.
func mostlyStartWith(word *regexp.Regexp, values []string) bool {
	count := 0
	for _, value := range values {
		if at := word.FindStringIndex(value); at != nil && !strings.ContainsFunc(value[:at[0]], isInWord) {
			count++
		}
	}
	return 5*count >= 4*len(values) && (count > 0 || word == versionWord)
}

func isTrueOrFalse(value string) bool {
	return strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// nameVersions says what the columns of versions are for.
func (c *columns) nameVersions(titles []string, versions []int, rows []*Row) {
	var unnamed []int
	for _, column := range versions {
		switch title := titles[column]; {
		case strings.Contains(title, "kubernetes") || strings.Contains(title, "k8s"): // the version that a gate needs, and no release of the project's
		case stageWord.MatchString(title):
			c.byStage[parseStage(stageWord.FindString(title))] = column
		case sinceHeader.MatchString(title):
			c.since = column
		case untilHeader.MatchString(title):
			c.until = column
		default:
			unnamed = append(unnamed, column)
		}
	}
	hasVersion := func(r *Row) bool { return versionWord.MatchString(r.value(unnamed[0])) }
	if c.since == none && len(c.byStage) == 0 && len(unnamed) == 2 && unnamed[1] == unnamed[0]+1 && slices.ContainsFunc(rows, hasVersion) {
		c.since, c.until = unnamed[0], unnamed[1]
	}
}

// carriedOver returns the columns in which a new period starts from the cells of the period before.
func (c columns) carriedOver() []int {
	all := slices.AppendSeq([]int{c.name, c.stage, c.value, c.since}, maps.Values(c.byStage))
	return slices.DeleteFunc(all, func(column int) bool { return column == none })
}

func (c columns) reached(stage featuregates.Stage) int {
	if column, ok := c.byStage[stage]; ok {
		return column
	}
	return none
}

func parseStage(word string) featuregates.Stage {
	var stage featuregates.Stage
	switch {
	case strings.EqualFold(word, string(removed)):
		return removed
	case stage.UnmarshalText([]byte(word)) != nil:
		return featuregates.GA // "graduated"
	}
	return stage
}

func isLate(stage featuregates.Stage) bool {
	return stage == featuregates.GA || stage == featuregates.Deprecated || stage == removed
}

// stageOf returns "" if the row gives none.
func (c columns) stageOf(r *Row) featuregates.Stage {
	if c.stage == none || r.grid.stage == removed {
		return r.grid.stage
	}
	return parseStage(stageWord.FindString(r.value(c.stage)))
}

// givesStage also holds for a cell such as "Beta, deprecated", for an empty one, and for a name such as "Cache (deprecated)".
func (c columns) givesStage(r *Row, stage featuregates.Stage) bool {
	if stage == featuregates.Deprecated && strings.HasSuffix(strings.ToLower(r.value(c.name)), "(deprecated)") {
		return true
	}
	if c.stage == none && r.grid.stage != "" {
		return stage == "" || stage == r.grid.stage
	}
	words := stageWord.FindAllString(r.value(c.stage), -1)
	return stage == "" || words == nil || slices.ContainsFunc(words, func(word string) bool { return parseStage(word) == stage })
}

// givesDefault also holds for a cell that is empty, or that has both values.
func (c columns) givesDefault(r *Row, on bool) bool {
	words := valueWord.FindAllString(r.value(c.value), -1)
	return words == nil || slices.ContainsFunc(words, func(word string) bool { return isOn(word) == on })
}

// onOff is one way of writing a default, in lower case.
type onOff struct{ on, off string }

// spellingOf returns the way of writing that a word belongs to.
func spellingOf(word string) onOff {
	word = strings.ToLower(word)
	for _, spelling := range []onOff{{"on", "off"}, {"enabled", "disabled"}, {"yes", "no"}, {"✅", "❌"}, {"✓", "✗"}} {
		if word == spelling.on || word == spelling.off {
			return spelling
		}
	}
	return onOff{"true", "false"}
}

func isOn(word string) bool { return strings.ToLower(word) == spellingOf(word).on }

// version returns zero for a cell that has none.
func (c columns) version(r *Row, column int) featuregates.Version {
	match := versionWord.FindStringSubmatch(r.value(column))
	if match == nil {
		return featuregates.Version{}
	}
	version, _ := featuregates.ParseVersion(match[2]) // one that is too long counts as none
	return version
}
