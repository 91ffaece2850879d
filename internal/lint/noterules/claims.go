package noterules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// claim is what a note plainly says of a gate. A part that it does not speak of is zero.
type claim struct {
	gate  string
	stage featuregates.Stage
	on    *bool
}

// The patterns work on a sentence in lower case, in which "§" stands for the
// gates spoken of. They are narrow on purpose: anything else is unclear.
const (
	stageWord = `(alpha|beta|ga|stable|general availability|generally available)`
	onOffWord = `(enabled|disabled|(?:turned )?on|(?:turned )?off)`
	moves     = `(?:promote|graduate|move|bump|advance|transition|demote|revert)(?:s|e?d)?`
	helpers   = `(?:(?:has|have|is|are|been|now|was|were) )*`
	toStage   = `(?:back )?(?:from \w+ )?to `
	// A claim is a clause of its own: "needed to graduate §" and "to stable storage" are none.
	opens     = `(?:^|^this (?:pr |change |release )?|[,;] |\band )(?:also )?`
	closes    = `(?: stage| status| now| again)?(?:$|[,;:)]| \(| and\b| with\b| in this\b)`
	byDefault = ` by default` + closes
)

var (
	// stageAsAdjective counts only where the gate is called one: "the beta § API" is about an API.
	stageAsAdjective = lazyregexp.New(`\b(?:the|new|an?) ` + stageWord + ` §`)
	stageClaims      = []*lazyregexp.Regexp{
		lazyregexp.New(opens + moves + ` § ` + toStage + stageWord + closes),
		lazyregexp.New(`^§ ` + helpers + moves + ` ` + toStage + stageWord + closes),
		lazyregexp.New(`^§ (?:is|are) (?:now )?(?:in )?` + stageWord + closes),
		lazyregexp.New(`^§ (?:is|are) (?:now )?(deprecated)` + closes),
		lazyregexp.New(`§ \((?:now )?` + stageWord + `[,;)]`),
		lazyregexp.New(opens + `(?:add|introduc)\w* § (?:as|in) ` + stageWord + closes),
	}
	defaultClaims = []*lazyregexp.Regexp{
		lazyregexp.New(`^§ (?:is|are) (?:now )?` + onOffWord + byDefault),
		lazyregexp.New(`§,? which (?:is|are) (?:now )?` + onOffWord + byDefault),
		lazyregexp.New(opens + `(enable|disable|turn(?:ed|s)? on|turn(?:ed|s)? off)[ds]? §` + byDefault),
		lazyregexp.New(`(?:^|` + opens + moves + ` )§(?:(?: ` + helpers + moves + `)? ` + toStage + `\w+| (?:is|are) (?:now )?(?:in )?\w+)` +
			`(?:,| and|, and| \()? ?(?:is |are )?(?:now )?` + onOffWord + `(?: it| them)?` + byDefault),
		lazyregexp.New(`(?:§ \(|` + opens + `(?:add|introduc)\w* (?:an? |the )?(?:new )?(?:alpha |beta )?§, )(?:\w+[,;] |\w+ and )?` + onOffWord + byDefault),
		lazyregexp.New(`^§ (?:now )?defaults? to (true|false)` + closes),
	}
	// These make a sentence one about another time, or about what is not so.
	hedges = lazyregexp.New(`\b(?:not|never|no longer|will|would|should|could|may|might|until|once|unless|previous(?:ly)?|formerly|plan(?:s|ned)?|future|` +
		`prepar\w+|before|earlier|older|had|instead of|except|only (?:on|in|for)|kubeadm)\b|n't\b|\b(?:in|since|for|of|with|on) (?:kubernetes |k8s |release |version )?v?\d+\.\d+|^if\b`)
	inRelease   = lazyregexp.New(` in (?:kubernetes |release |version )?v?(\d+\.\d+)(?:\.0)?`)
	sentenceEnd = lazyregexp.New(`[.!?]\s+|[.!?]$|\n\s*[-*] |\n\s*\n`)
	leadIn      = lazyregexp.New(`^(?:[-*] )?(?:[\w /-]{1,30}: )*`)
	pronoun     = lazyregexp.New(`^(?:it|(?:the|this) (?:feature )?gate)\b`)
	mention     = lazyregexp.New(`(?:(?:feature[- ]?)?(?:gate|flag)s? )?§(?:(?:,|,? and) (?:the )?§)*(?: (alpha|beta|ga))?(?: (?:feature[- ]?)?(?:gate|flag)s?\b| features?\b)?`)
)

// oldStage matches the stage that a gate is leaving, as in "promoted the alpha §".
var oldStage = lazyregexp.New(`(` + moves + `|remov\w+|deprecat\w+) (?:the )?(?:alpha|beta|ga|stable) §`)

// claims reads a note for the release building. isGate says which of its words are gates.
func claims(note string, building featuregates.Version, isGate func(string) bool) []claim {
	var found []claim
	var previous []string // the gates of the sentence before
	for _, sentence := range sentenceEnd.Split(note, -1) {
		text, gates := markGates(sentence, isGate)
		text = withoutRelease(text, building)
		isHedged := hedges.MatchString(text)
		text = leadIn.ReplaceAllString(text, "")
		if gates == nil && len(previous) == 1 && pronoun.MatchString(text) {
			gates = previous
			text = pronoun.ReplaceAllString(text, "§")
		}
		previous = gates
		c := readClaim(text)
		if isHedged || c.stage == "" && c.on == nil {
			continue
		}
		for _, gate := range gates {
			c.gate = gate
			found = append(found, c)
		}
	}
	return found
}

// markGates returns a sentence as the patterns want it, and the gates that it names.
func markGates(sentence string, isGate func(string) bool) (text string, gates []string) {
	plain := strings.NewReplacer("`", "", "*", "", `"`, "", "§", "").Replace(sentence)
	mark := func(name string) string {
		// A gate whose name is a plain word counts only in backticks.
		if !isGate(name) || !mixedCase.MatchString(name) && !strings.Contains(sentence, "`"+name+"`") {
			return name
		}
		gates = append(gates, name)
		return "§"
	}
	text = word.ReplaceAllStringFunc(dottedName.ReplaceAllStringFunc(plain, mark), mark)
	return strings.ToLower(strings.Join(strings.Fields(text), " ")), gates
}

// withoutRelease drops "in v1.4" where that is the release itself, which its tag may call v0.4. Any other version is a hedge.
func withoutRelease(text string, building featuregates.Version) string {
	asTagged := featuregates.MajorMinor(0, building.Minor())
	return inRelease.ReplaceAllStringFunc(text, func(phrase string) string {
		named := inRelease.FindStringSubmatch(phrase)[1]
		if named == building.String() || building.Minor() > 0 && named == asTagged.String() {
			return ""
		}
		return phrase
	})
}

// readClaim returns the zero claim for a sentence that speaks of several gates in turn.
func readClaim(text string) claim {
	mentions := mention.FindAllStringSubmatch(text, 2)
	if len(mentions) != 1 {
		return claim{}
	}
	stageInName := mentions[0][1] // as in "the § beta feature gate"
	isCalledGate := mentions[0][0] != "§"
	text = strings.ReplaceAll(mention.ReplaceAllString(text, "§"), "the §", "§")
	text = oldStage.ReplaceAllString(text, "$1 §")
	return claim{stage: parseStage(cmp.Or(claimedStage(text, isCalledGate), stageInName)), on: claimedDefault(text)}
}

func claimedStage(text string, isCalledGate bool) string {
	for _, pattern := range stageClaims {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return match[1]
		}
	}
	if match := stageAsAdjective.FindStringSubmatch(text); match != nil && isCalledGate {
		return match[1]
	}
	return ""
}

func parseStage(words string) featuregates.Stage {
	var stage featuregates.Stage
	if stage.UnmarshalText([]byte(words)) != nil {
		return featuregates.GA // "general availability" or "generally available"
	}
	return stage
}

// claimedDefault returns nil if the sentence gives no default. Of several patterns that match, the last counts.
func claimedDefault(text string) *bool {
	for _, pattern := range slices.Backward(defaultClaims) {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return new(strings.HasPrefix(match[1], "enable") || strings.HasSuffix(match[1], "on") || match[1] == "true")
		}
	}
	return nil
}
