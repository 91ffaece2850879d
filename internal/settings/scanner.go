package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// Scanner reads files, and collects what it finds in them.
type Scanner struct {
	Groups []Group
	// Observed holds what each component's metrics say.
	Observed []Observation
	// Mentions are the gates' names that stand in no form that could be read. They have no values.
	Mentions []Setting
	Unread   []Unread
	// Searched counts the files that were read.
	Searched int
	// Texts holds each file that was searched, so that a finding can quote it.
	Texts map[string][]byte

	distributions
	isGate  map[string]bool
	encoded []string
}

// Unread is a file that may hold settings, and could not be read.
type Unread struct{ File, Reason string }

const notText = "it is not text; unpack or render it first"

func (s *Scanner) noteUnread(file, reason string) {
	s.Unread = append(s.Unread, Unread{File: file, Reason: reason})
}

// New returns a Scanner that knows the names of some gates.
func New(gates []string) *Scanner {
	s := &Scanner{Texts: map[string][]byte{}, distributions: loadDistributions(), isGate: map[string]bool{}, encoded: encodedWords()}
	for _, name := range slices.Concat(gates, []string{"AllAlpha", "AllBeta"}) {
		s.isGate[name] = true
	}
	return s
}

var (
	// looksLikeManifest matches text that starts with "{", "apiVersion:" or "kind:", after any comments and "---".
	looksLikeManifest = regexp.MustCompile(`\A(?:\s*(?:#.*|---)\n)*\s*(?:\{|apiVersion:|kind:)`)
	// noObjects matches what kubectl or jq prints in place of objects: an empty list, a table, or an error.
	noObjects = regexp.MustCompile(`\A(?:\{?\s*"?apiVersion"?: "?v1"?,?\s*"?items"?: \[\],?\s*"?kind"?: "?List\b[^-]{0,100}\z` +
		`|(?:null|\[\])\s*\z|NAME(?:SPACE)? +[A-Z]` +
		`|error: .*\s*\z|Error from server|E\d{4} \d|The connection to the server|Unable to connect|No resources found)`)
	templateAction = regexp.MustCompile(`\{\{|\{%|<%`)
	// dataFile matches "a.yaml", and a template of one such as "a.yaml.j2".
	dataFile = regexp.MustCompile(`(?i)\.(?:ya?ml|json)(?:\.(?:j2|jinja2?|tmpl|tpl|tftpl|gotmpl|template|erb|in))?$`)
)

var errTemplate = errors.New("a template that does not parse; render it first")

// Text scans one file: YAML, JSON, a systemd unit, an env file, a script or metrics. It
// returns an error for one that is meant to be YAML or JSON and is not, and still notes the gates that it names.
func (s *Scanner) Text(name string, text []byte) error {
	if err := checkHasContent(name, text); err != nil {
		return err
	}
	s.Searched++
	if !s.isOfInterest(string(text)) {
		return nil
	}
	text = endLinesWithLF(text)
	s.Texts[name] = text
	f := finder{Scanner: s, file: name, lines: strings.Split(string(text), "\n")}
	if observed := f.readMetrics(); observed.Gates != nil {
		s.Observed = append(s.Observed, observed)
		return nil
	}
	err := f.read(text)
	s.Groups = append(s.Groups, f.groups...)
	mentions := f.mentions()
	s.Mentions = append(s.Mentions, mentions...)
	if err == nil {
		return nil
	}
	if mentions == nil && !mayHoldSettings(string(text)) && !s.mayHoldEncoded(string(text)) {
		return nil // the gates' names in it mean something else
	}
	if !errors.Is(err, textfile.ErrOverLimit) && templateAction.Match(text) {
		return fmt.Errorf("%s is %w", name, errTemplate)
	}
	return err
}

// checkHasContent returns an error for a file that has nothing to search.
func checkHasContent(name string, text []byte) error {
	switch {
	case !isText(text):
		return fmt.Errorf("%s is not text; unpack or render it first", name)
	case isBlank(text):
		return fmt.Errorf("%s is empty, so there is nothing to check; see whether the command that wrote it failed", name)
	case noObjects.Match(text):
		return fmt.Errorf(`%s has no objects, so there is nothing to check; see whether the command that wrote it failed, or lacks "-o yaml"`, name)
	}
	return nil
}

// read returns an error only for a file that is meant to be YAML, JSON or Terraform. Any other is read as text.
func (f *finder) read(text []byte) error {
	at := location{line: 1, exact: true, around: ownerOfFile(f.file)}
	if terraformFile.MatchString(f.file) || terraformStart.Match(text) {
		documents, err := terraformDocuments(f.file, text)
		for _, document := range documents {
			f.walk(document, at)
		}
		return err
	}
	documents, err := yamlfile.DocumentsOrJSON(f.file, text)
	if err != nil && (dataFile.MatchString(f.file) || looksLikeManifest.Match(text) || errors.Is(err, textfile.ErrOverLimit)) {
		return err
	}
	f.readContent(documents, string(text), at)
	return nil
}

func isText(content []byte) bool {
	return bytes.IndexByte(content, 0) < 0
}

func isBlank(text []byte) bool {
	return len(bytes.TrimSpace(text)) == 0
}

func endLinesWithLF(text []byte) []byte {
	return bytes.ReplaceAll(textfile.LF(text), []byte("\r"), []byte("\n"))
}

// mayHoldSettings is asked of whole files, for which a regular expression is many times slower.
func mayHoldSettings(text string) bool {
	text = strings.ToLower(text)
	words := []string{"featuregate", "feature-gate", "feature_gate", EmulatedVersion, MinCompatibilityVersion}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func (s *Scanner) isOfInterest(text string) bool {
	for range s.gateNames(text) {
		return true
	}
	return strings.Contains(text, featureMetric) || mayHoldSettings(text) || s.mayHoldEncoded(text)
}

// finder collects the settings of one file.
type finder struct {
	*Scanner
	file   string
	lines  []string
	groups []Group
	// isOnlyForGates passes over the commands that set none, which is most of a project's scripts.
	isOnlyForGates bool
	// cursor is where the last setting was placed, so that a repeated name is placed at its next occurrence.
	cursor struct{ line, column int }
	// encodedAt is the line of the encoded value that is being read, or 0. Its settings are all placed there.
	encodedAt int
}

// keep records a group, unless it sets nothing.
func (f *finder) keep(g Group) {
	if exceptions, isLauncher := f.Launchers[g.Program]; isLauncher {
		f.keepLaunched(g, exceptions)
		return
	}
	if g.Settings == nil && g.Versions == nil {
		return
	}
	g.File = f.file
	g.IsVague = slices.Contains(f.VagueSubjects, f.subject(g.Program)) || HasPlaceholder(g.Program)
	g.HasOwnGates = slices.Contains(f.Others, g.Program)
	f.groups = append(f.groups, g)
}

// keepLaunched shares out the gates that a launcher is given. exceptions names the program of each gate that is not for every component.
func (f *finder) keepLaunched(g Group, exceptions map[string]string) {
	byProgram := map[string][]Setting{}
	for _, setting := range g.Settings {
		program := cmp.Or(exceptions[setting.Gate], EveryComponent)
		byProgram[program] = append(byProgram[program], setting)
	}
	for _, program := range slices.Sorted(maps.Keys(byProgram)) {
		f.keep(Group{Owner: Owner{Program: program}, Settings: byProgram[program]})
	}
}
