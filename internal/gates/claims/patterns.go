package claims

import "regexp"

// The patterns work on a sentence in lower case, in which "§" stands for the
// gates spoken of. They are narrow on purpose: anything else is unclear.
const (
	stageWord = `(alpha|beta|ga|stable|general availability|generally available)`
	onOffWord = `(enabled|disabled|(?:turned |switched )?on|(?:turned |switched )?off)`
	valueWord = `(enabled|disabled|true|false|on|off)`
	moves     = `(?:promote|graduate|move|bump|advance|transition|demote|revert|upgrade|downgrade)(?:s|e?d)?`
	helpers   = `(?:(?:has|have|is|are|been|now|was|were) )*`
	is        = `(?:(?:is|are|remains?) (?:now |still |currently |temporarily |set )?|ha(?:s|ve) now been )`
	toStage   = `(?:back )?(?:from \w+ )?to `
	// A claim is a clause of its own: "needed to graduate §" and "to stable storage" are none.
	opens     = `(?:^|^this (?:pr |change |release )?|[,;] |\band )(?:also )?`
	closes    = `(?: stage| state| status| level| now| again)?(?:$|[,;:)]| \(| (?:and|but|with|which|via|so|as|allowing|due to|in this)\b)`
	byDefault = ` by default` + closes
	// subject is the gate where a clause starts, or where a "which" refers to it.
	subject = `(?:` + opens + `(?:the |an? )?(?:new )?(?:alpha |beta )?§(?: in [\w-]+)?|§(?: \([^()]*\))?,? which|(?:add|introduc)\w* (?:with )?(?:an? )?(?:new )?§ that) `
)

// form is one way of saying something. Its pattern captures the stage or the default.
type form struct {
	*regexp.Regexp
	// isEvent is set if it tells what a change does. A note's change is today's, but one in the docs may be long past.
	isEvent bool
}

func state(pattern string) form { return form{Regexp: regexp.MustCompile(pattern)} }
func event(pattern string) form { return form{Regexp: regexp.MustCompile(pattern), isEvent: true} }

var (
	stageForms = []form{
		event(opens + moves + ` §(?: in (?:the )?[\w-]+)? ` + toStage + stageWord + `(?: from \w+)?` + closes),
		event(`^§ ` + helpers + moves + ` ` + toStage + stageWord + closes),
		event(opens + moves + ` to ` + stageWord + ` the following (?:feature )?gates\b[^:]*: §$`),
		state(subject + is + `(?:in |(?:kept )?at |marked as )?` + stageWord + closes),
		state(`^§ ` + is + `(deprecated)` + closes),
		state(subject + is + `(?:(?:introduced|available|(?:en|dis)abled by default) as )?an? ` + stageWord + `(?:[- ]level)? (?:feature|gate)\b`),
		state(`§, an? ` + stageWord + ` (?:feature|gate)\b`),
		state(`§(?: is enabled)? \((?:now |default: \w+, )?` + stageWord + `[,;)]`),
		event(opens + `(?:add|introduc)\w* § (?:as|in) ` + stageWord + closes),
		event(opens + `(?:add|introduc)\w* (?:an? )?` + stageWord + ` (?:feature|support),? \(?behind §`),
	}
	// stageAsAdjective counts only where the gate is called one: "the beta § API" is about an API.
	stageAsAdjective = state(`\b(?:the|new|an?) ` + stageWord + ` §`)

	defaultForms = []form{
		state(subject + is + `(?:(?:in |(?:kept )?at |an? )?\w+(?: feature| gate| level)?(?:,| and|, and|, but| but) (?:it )?(?:is |are )?(?:now )?)?` + onOffWord + byDefault),
		event(opens + `(?:re-?)?(enable|disable|turn(?:ed|s)? on|turn(?:ed|s)? off)[ds]? §` + byDefault),
		event(`\bby (enabl|disabl)ing §` + byDefault),
		event(opens + `(?:updat|chang|set|switch)\w* § to (?:be )?` + valueWord + byDefault),
		event(opens + `lock\w* § to ` + valueWord + `(?: by default)?` + closes),
		state(subject + is + `locked to (?:its default value \()?` + valueWord + closes),
		event(`(?:^|` + opens + moves + ` )§(?: ` + helpers + moves + `)? ` + toStage + `\w+` +
			`(?:,| and|, and| \()? ?(?:is |are |have it )?(?:now )?((?:en|dis)abl(?:ed?|ing)|(?:turned |switched )?o(?:n|ff))(?: it| them)?` + byDefault),
		state(`(?:§ \(|(?:behind|by|with|(?:add|introduc)\w*) (?:an? |the )?(?:new )?(?:alpha |beta )?§, |^§ is introduced as an? \w+ (?:feature )?gate \()` +
			`(?:\w+[,;] |\w+ and )?` + onOffWord + byDefault),
		state(`§ \((?:\w+, )?default:? ` + valueWord + `[,;)]`),
		state(`(?:^§|§, which) (?:now )?defaults? to ` + valueWord + closes),
		state(`^by default,? § ` + is + onOffWord + `$`),
		state(`§, an? \w+ (?:feature|gate) (?:that|which) ` + is + onOffWord + byDefault),
		state(`^(?:the|this) (?:feature|functionality|behaviou?r) ` + is + onOffWord + ` by default,? and ` +
			`(?:(?:is )?(?:guarded|gated|controlled) by|can be (?:controlled|enabled|disabled) (?:via|by|with|using)) §$`),
	}
)

var (
	// hedges make a sentence one about another time, or about what is not so.
	hedges = regexp.MustCompile(`\b(?:not|never|no longer|will|would|should|could|may|might|until|once|unless|previous(?:ly)?|formerly|plan(?:s|ned)?|future|` +
		`prepar\w+|(?:was|been) removed|before|earlier|older|had|instead of|except|only (?:on|in|for))\b|n't\b|\b(?:in|since|for|of|with|on) (?:kubernetes |k8s |release |version )?v?\d+\.\d+|^if\b`)
	// goesOn starts a part of a sentence that explains what came before it, and cannot take that back.
	goesOn    = regexp.MustCompile(`^,? (?:which|meaning|so|allowing|(?:but|and) can(?:not| no longer)? be)\b|^\)? (?:to|that|which|resolves)\b`)
	inRelease = regexp.MustCompile(` in (?:kubernetes |release |version )?v?(\d+\.\d+)(?:\.0)?`)
	// sinceRelease matches "as of v1.4,", which in docs says since when something has been so.
	sinceRelease = regexp.MustCompile(`,? ?\b(?:since|as of|starting (?:in|with|from)) (?:\w+ ){0,2}v?\d+\.\d+(?:\.\d+)?,?`)
	sentenceEnd  = regexp.MustCompile(`[.!?]\s+|[.!?]$|\n\s*[-*] |\n\s*\n`)
	// ownClause matches a semicolon before a clause that can be read as a sentence, as in "; the gate is now on by default".
	ownClause = regexp.MustCompile(`;(\s+(?:it|the (?:feature|gate))\b)`)
	// prefix matches "kubelet: ". A gate's name may be one too.
	prefix  = regexp.MustCompile(`^(?:[-*] )?(?:[\w§&/ -]{1,40}: )*`)
	pronoun = regexp.MustCompile(`^(?:it|(?:the|this) (?:feature )?gate)\b`)
	// theFeature stands for a gate only where that has just been given a stage, or is the note's prefix.
	theFeature = regexp.MustCompile(`^(?:the|this) feature\b|\bthe feature to\b`)
	// gatePhrase matches gates with the words that call them so, and captures a stage among those.
	gatePhrase = regexp.MustCompile(`(?:(?:feature[- ]?)?(?:gate|flag)s?,? |\bfeature )?§(?:(?:,|,? and) (?:the )?§)*(?: (alpha|beta|ga)\b)?(?: (?:feature[- ]?)?(?:gate|flag)s?\b| features?\b)?`)
	// oldStage matches the stage that a gate is leaving, as in "promoted the alpha §".
	oldStage = regexp.MustCompile(`(` + moves + `|remov\w+|deprecat\w+) (?:the )?(?:alpha|beta|ga|stable|generally available) §`)
	// remarkInMove matches a remark on a gate that is being moved, as in "reverted § (beta, but off) to alpha".
	remarkInMove = regexp.MustCompile(`(` + moves + ` §) \([^()]*\)( ` + toStage + `)`)

	word       = regexp.MustCompile(`\w+`)
	dottedName = regexp.MustCompile(`\w+(?:[.-]\w+)+`)
	mixedCase  = regexp.MustCompile(`[A-Za-z0-9][A-Z]`)
	link       = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
)
