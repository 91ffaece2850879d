// Package claims reads what a sentence plainly says of a gate's stage and default.
package claims

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Claim is what a sentence says of a gate. A part that it does not speak of is zero.
type Claim struct {
	Gate  string
	Stage featuregates.Stage
	On    *bool
	// Offset is where the sentence starts in its text.
	Offset int
}

// Holds reports whether the claim is true of a state.
func (c Claim) Holds(spec featuregates.Spec) bool {
	return (c.Stage == "" || spec.Stage == "" || c.Stage == spec.Stage) && (c.On == nil || *c.On == spec.Default)
}

func (c Claim) String() string {
	var parts []string
	if c.Stage != "" {
		parts = append(parts, string(c.Stage))
	}
	if c.On != nil {
		parts = append(parts, english.OnOff(*c.On)+" by default")
	}
	return strings.Join(parts, ", ")
}

// InNote reads a note for the release building. isGate says which of its words are gates.
func InNote(note string, building featuregates.Version, isGate func(string) bool) []Claim {
	return reader{isGate: isGate, building: building, isNote: true}.read(note)
}

// InDocs reads a paragraph of docs, or a comment. Only what it says of the present counts.
func InDocs(paragraph string, isGate func(string) bool) []Claim {
	return reader{isGate: isGate}.read(paragraph)
}

type reader struct {
	isGate   func(string) bool
	building featuregates.Version
	isNote   bool
}

func (r reader) read(text string) []Claim {
	var found []Claim
	// previous are the gates of the sentence before, and wasStaged says whether it gave them a stage.
	var previous []string
	wasStaged := false
	start := 0
	text = ownClause.ReplaceAllString(text, ".$1")
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		sentence, gates := r.mark(text[start:end[0]])
		lead := prefix.FindString(sentence)
		if strings.Contains(lead, "following") {
			lead = "" // as in "Promoted to beta the following gates: "
		}
		inLead := strings.Count(lead, "§")
		if inLead == 1 {
			previous, wasStaged = gates[:1], true
		}
		sentence, gates = sentence[len(lead):], gates[inLead:]
		if len(gates) == 0 && len(previous) == 1 {
			sentence, gates = resolvePronoun(sentence, wasStaged), previous
		}
		c := r.claim(sentence)
		c.Offset = start
		previous, wasStaged, start = nil, c.Stage != "", end[1]
		if strings.Contains(sentence, "§") {
			previous = gates
		}
		if c.Stage == "" && c.On == nil {
			continue
		}
		for _, gate := range previous {
			c.Gate = gate
			found = append(found, c)
		}
	}
	return found
}

func resolvePronoun(sentence string, wasStaged bool) string {
	sentence = pronoun.ReplaceAllString(sentence, "§")
	if !wasStaged {
		return sentence
	}
	return theFeature.ReplaceAllStringFunc(sentence, func(phrase string) string {
		if strings.HasSuffix(phrase, " to") {
			return "§ to"
		}
		return "§"
	})
}

// mark returns a sentence as the patterns want it, and the gates that it names.
func (r reader) mark(sentence string) (text string, gates []string) {
	plain := strings.NewReplacer("`", "", "*", "", `"`, "", "§", "", "It's ", "It is ", "that's ", "that is ").Replace(link.ReplaceAllString(sentence, "$1"))
	mark := func(name string) string {
		// A gate whose name is a plain word counts only in backticks.
		if !r.isGate(name) || !mixedCase.MatchString(name) && !strings.Contains(sentence, "`"+name+"`") {
			return name
		}
		gates = append(gates, name)
		return "§"
	}
	text = word.ReplaceAllStringFunc(dottedName.ReplaceAllStringFunc(plain, mark), mark)
	return r.withoutRelease(strings.ToLower(strings.Join(strings.Fields(text), " "))), gates
}

// withoutRelease drops a version that does not make the sentence one about another time. In
// a note that is "in v1.4" for the release itself, which its tag may call v0.4.
func (r reader) withoutRelease(text string) string {
	if !r.isNote {
		return strings.TrimSpace(sinceRelease.ReplaceAllString(text, ""))
	}
	asTagged := featuregates.MajorMinor(0, r.building.Minor())
	return inRelease.ReplaceAllStringFunc(text, func(phrase string) string {
		named := inRelease.FindStringSubmatch(phrase)[1]
		if named == r.building.String() || r.building.Minor() > 0 && named == asTagged.String() {
			return ""
		}
		return phrase
	})
}

// claim returns the zero claim for a sentence that speaks of several gates in turn.
func (r reader) claim(text string) Claim {
	phrases := gatePhrase.FindAllStringSubmatch(text, 2)
	if len(phrases) != 1 {
		return Claim{}
	}
	isCalledGate := phrases[0][0] != "§"
	// "The § beta feature gate" says the same as "the beta § feature gate".
	text = gatePhrase.ReplaceAllString(text, strings.TrimSpace(phrases[0][1]+" §"))
	text = oldStage.ReplaceAllString(strings.ReplaceAll(text, "the §", "§"), "$1 §")
	text = remarkInMove.ReplaceAllString(text, "$1$2")
	// Any other "not" makes a sentence unclear.
	text = strings.ReplaceAll(text, " not enabled by default", " disabled by default")

	var c Claim
	forms := stageForms
	// "The alpha §, which is now deprecated" gives the stage that it had.
	if isCalledGate && !strings.Contains(text, "deprecated") {
		forms = append(slices.Clip(forms), stageAsAdjective)
	}
	if stage := r.find(forms, text); stage != "" && c.Stage.UnmarshalText([]byte(stage)) != nil {
		c.Stage = featuregates.GA // "general availability" or "generally available"
	}
	if value := r.find(defaultForms, text); value != "" {
		c.On = new(strings.HasPrefix(value, "enabl") || strings.HasSuffix(value, "on") || value == "true")
	}
	return c
}

// find returns what the first form to match captures, unless the sentence hedges it.
func (r reader) find(forms []form, text string) string {
	for _, f := range forms {
		at := f.FindStringSubmatchIndex(text)
		if at == nil || f.isEvent && !r.isNote {
			continue
		}
		if hedges.MatchString(text[:explanationStart(text, at[3])]) {
			return ""
		}
		return text[at[2]:at[3]]
	}
	return ""
}

// explanationStart returns where a sentence goes on to explain a claim that ends at some offset, or else its length.
func explanationStart(text string, claimEnd int) int {
	const reach = 40 // past "by default" and the like
	for at := claimEnd; at < min(len(text), claimEnd+reach); at++ {
		if goesOn.MatchString(text[at:min(len(text), at+reach)]) {
			return at
		}
	}
	return len(text)
}
