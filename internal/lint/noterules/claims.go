package noterules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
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
	stageAsAdjective = regexp.MustCompile(`\b(?:the|new|an?) ` + stageWord + ` §`)
	stageClaims      = []*regexp.Regexp{
		regexp.MustCompile(opens + moves + ` § ` + toStage + stageWord + closes),
		regexp.MustCompile(`^§ ` + helpers + moves + ` ` + toStage + stageWord + closes),
		regexp.MustCompile(`^§ (?:is|are) (?:now )?(?:in )?` + stageWord + closes),
		regexp.MustCompile(`^§ (?:is|are) (?:now )?(deprecated)` + closes),
		regexp.MustCompile(`§ \((?:now )?` + stageWord + `[,;)]`),
		regexp.MustCompile(opens + `(?:add|introduc)\w* § (?:as|in) ` + stageWord + closes),
	}
	defaultClaims = []*regexp.Regexp{
		regexp.MustCompile(`^§ (?:is|are) (?:now )?` + onOffWord + byDefault),
		regexp.MustCompile(`§,? which (?:is|are) (?:now )?` + onOffWord + byDefault),
		regexp.MustCompile(opens + `(enable|disable|turn(?:ed|s)? on|turn(?:ed|s)? off)[ds]? §` + byDefault),
		regexp.MustCompile(`(?:^|` + opens + moves + ` )§(?:(?: ` + helpers + moves + `)? ` + toStage + `\w+| (?:is|are) (?:now )?(?:in )?\w+)` +
			`(?:,| and|, and| \()? ?(?:is |are )?(?:now )?` + onOffWord + `(?: it| them)?` + byDefault),
		regexp.MustCompile(`(?:§ \(|` + opens + `(?:add|introduc)\w* (?:an? |the )?(?:new )?(?:alpha |beta )?§, )(?:\w+[,;] |\w+ and )?` + onOffWord + byDefault),
		regexp.MustCompile(`^§ (?:now )?defaults? to (true|false)` + closes),
	}
	// These make a sentence one about another time, or about what is not so.
	hedges = regexp.MustCompile(`\b(?:not|never|no longer|will|would|should|could|may|might|until|once|unless|previous(?:ly)?|formerly|plan(?:s|ned)?|future|` +
		`prepar\w+|before|earlier|older|had|instead of|except|only (?:on|in|for)|kubeadm)\b|n't\b|\b(?:in|since|for|of|with|on) (?:kubernetes |k8s |release |version )?v?\d+\.\d+|^if\b`)
	inRelease   = regexp.MustCompile(` in (?:kubernetes |release |version )?v?(\d+\.\d+)(?:\.0)?`)
	sentenceEnd = regexp.MustCompile(`[.!?]\s+|[.!?]$|\n\s*[-*] |\n\s*\n`)
	leadIn      = regexp.MustCompile(`^(?:[-*] )?(?:[\w /-]{1,30}: )*`)
	pronoun     = regexp.MustCompile(`^(?:it|(?:the|this) (?:feature )?gate)\b`)
	mention     = regexp.MustCompile(`(?:(?:feature[- ]?)?(?:gate|flag)s? )?§(?:(?:,|,? and) (?:the )?§)*(?: (alpha|beta|ga))?(?: (?:feature[- ]?)?(?:gate|flag)s?\b| features?\b)?`)
)

// claims reads a note for the release building. isGate says which of its words are gates.
func claims(note string, building featuregates.Version, isGate func(string) bool) []claim {
	var found []claim
	var previous []string
	for _, sentence := range sentenceEnd.Split(note, -1) {
		var gates []string
		text := word.ReplaceAllStringFunc(strings.NewReplacer("`", "", "*", "", `"`, "", "§", "").Replace(sentence), func(w string) string {
			// A gate called by a plain word could be that word.
			if !isGate(w) || !mixedCase.MatchString(w) && !strings.Contains(sentence, "`"+w+"`") {
				return w
			}
			gates = append(gates, w)
			return "§"
		})
		text = strings.ToLower(strings.Join(strings.Fields(text), " "))
		text = inRelease.ReplaceAllStringFunc(text, func(phrase string) string {
			if inRelease.FindStringSubmatch(phrase)[1] == building.String() {
				return ""
			}
			return phrase
		})
		hedged := hedges.MatchString(text)
		text = leadIn.ReplaceAllString(text, "")
		if gates == nil && len(previous) == 1 && pronoun.MatchString(text) {
			gates, text = previous, pronoun.ReplaceAllString(text, "§")
		}
		previous = gates
		mentions := mention.FindAllStringSubmatch(text, 2)
		if hedged || len(mentions) != 1 {
			continue
		}
		c := readClaim(strings.ReplaceAll(mention.ReplaceAllString(text, "§"), "the §", "§"), mentions[0][1], mentions[0][0] != "§")
		for _, gate := range gates {
			if c.gate = gate; c.stage != "" || c.on != nil {
				found = append(found, c)
			}
		}
	}
	return found
}

func readClaim(text, stageInName string, calledGate bool) claim {
	var c claim
	stage := stageInName
	// "Promoted the alpha § to beta" claims beta.
	text = withoutOldStage.ReplaceAllString(text, "$1 §")
	if match := stageAsAdjective.FindStringSubmatch(text); match != nil && calledGate {
		stage = match[1]
	}
	for _, pattern := range slices.Backward(stageClaims) {
		if match := pattern.FindStringSubmatch(text); match != nil {
			stage = match[1]
		}
	}
	if stage != "" && c.stage.UnmarshalText([]byte(stage)) != nil {
		c.stage = featuregates.GA
	}
	for _, pattern := range defaultClaims {
		if match := pattern.FindStringSubmatch(text); match != nil {
			c.on = new(strings.HasPrefix(match[1], "enable") || strings.HasSuffix(match[1], "on") || match[1] == "true")
		}
	}
	return c
}

var withoutOldStage = regexp.MustCompile(`(` + moves + `|remov\w+|deprecat\w+) (?:the )?(?:alpha|beta|ga|stable) §`)
