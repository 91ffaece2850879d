package learn

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/stencil"
)

// entryForm is how the project writes an entry.
type entryForm struct {
	line        stencil.Stencil
	bullet      string
	capitalizes bool
	// isMarked is set if it starts with the title of its section, such as "[BUGFIX]".
	isMarked bool
	// isBuiltIn is set if it is gatelog's own form, with links or without.
	isBuiltIn, hasLinks bool
}

// wording is one of the texts that an entry may print of its change.
type wording struct {
	hole        stencil.Stencil
	of          func(*change) string
	capitalizes bool
}

func learnEntry(examples []*example, from string, hasNotes bool) entryForm {
	text := learnWording(examples, from == changelog.FromTitles, hasNotes)
	text = text.withLinkedNumbers(examples)
	form := entryForm{capitalizes: text.capitalizes}
	form.bullet = learnBullet(examples)
	sides := sidesOf(examples, text)
	head, tail := sides.ofPullRequests()
	if match := builtIn.FindStringSubmatch(string(head + tail)); match != nil && text.hole == summaryHole && form.bullet == "- " {
		form.line, form.isBuiltIn, form.hasLinks = "- "+stencil.Hole(".Markdown"), true, match[1] != ""
		return form
	}
	head, tail = sides.withScope(head), sides.withCommits(tail)+closedIssues(examples)
	if vote(examples, func(e *example) (bool, bool) { return e.mark != nil, true }).winner {
		form.isMarked, head = true, stencil.Hole("$.Title")+" "+head
	}
	head = stencil.Of(form.bullet) + head
	detail := stencil.Hole("with .Detail") + "\n" + stencil.Hole(fmt.Sprintf("indent %d .", len(form.bullet))) + stencil.Hole("end")
	form.line = head + text.hole + tail + detail
	if creditsLast(examples) {
		form.line = head + text.hole + detail + tail
	}
	form.line = withOptionalLogin(form.line, creditsOpener(examples))
	return form
}

// learnBullet returns the newest mark, with the indent that most releases give it. Readers do not see
// an indent, so a single release with another one is more likely a slip than a new custom.
func learnBullet(examples []*example) string {
	best := vote(examples, func(e *example) (string, bool) { return e.bullet, true }).winner
	releases := map[string]float64{}
	for _, e := range examples {
		if strings.TrimSpace(e.bullet) == strings.TrimSpace(best) {
			releases[e.bullet] += 1 / float64(len(e.sample.examples))
		}
	}
	for _, bullet := range slices.Sorted(maps.Keys(releases)) {
		if releases[bullet] > 2*releases[best] {
			best = bullet
		}
	}
	return best
}

const summaryHole = stencil.Stencil(stencil.Open + ".Summary" + stencil.Close)

// builtIn matches all but the text of "- Text (#12, @dev-a)". It captures the number's link.
var builtIn = regexp.MustCompile(`^ \((?:#` + string(numberHole) + `|(\[#` + string(numberHole) + `\]\([^()]*/pull/` + string(numberHole) + `\))), ` + linkedLogin + `\)$`)

// learnWording returns the longest text that most entries have, of those where it would make a difference.
func learnWording(examples []*example, isTitle, hasNotes bool) wording {
	subject := wording{hole: stencil.Hole(".Subject"), of: func(c *change) string { return c.Subject() }}
	title := wording{hole: stencil.Hole(".Title"), of: func(c *change) string { return c.Title() }}
	asWritten := wording{hole: summaryHole, of: func(c *change) string { return c.Summary }}
	capitalized := wording{hole: summaryHole, of: func(c *change) string { return c.capitalized }, capitalizes: true}
	prefers := func(one, other wording) result[bool] {
		return vote(examples, func(e *example) (bool, bool) {
			return strings.Contains(e.text, one.of(e.change)), one.of(e.change) != other.of(e.change) && e.change.isQuotedIn(e.text)
		})
	}
	isWhole, isCapitalized := prefers(title, asWritten), prefers(capitalized, asWritten)
	switch {
	case !hasNotes:
		return capitalized
	case isTitle && prefers(subject, title).winner && (isWhole.winner || isWhole.count == 0):
		return subject
	case isTitle && (isWhole.winner || isWhole.count == 0 && !isCapitalized.winner):
		return title
	case isCapitalized.winner || isCapitalized.count == 0:
		return capitalized
	}
	return asWritten
}

// linkedNumber captures the start of the address in a link such as that of "#12".
var linkedNumber = regexp.MustCompile(`\[#\d+\]\((https://[^\s()]+/)\d+\)`)

// withLinkedNumbers returns the wording with a link for each "#12" in it, if the project makes those.
func (w wording) withLinkedNumbers(examples []*example) wording {
	address := vote(examples, func(e *example) (string, bool) {
		text, match := w.of(e.change), linkedNumber.FindStringSubmatch(e.text)
		if match == nil || inert.LinkNumbers(match[1], text) == text {
			return "", false
		}
		if strings.Contains(e.text, inert.LinkNumbers(match[1], text)) {
			return match[1], true
		}
		return "", strings.Contains(e.text, text)
	}).winner
	if address == "" {
		return w
	}
	plain := w
	w.hole = stencil.Hole("linkNumbers " + strconv.Quote(address) + " " + strings.Trim(string(plain.hole), stencil.Open+stencil.Close))
	w.of = func(c *change) string { return inert.LinkNumbers(address, plain.of(c)) }
	return w
}

// closesLink captures the start of the address of the first issue that an entry closes.
var closesLink = regexp.MustCompile(`, closes \[#\d+\]\((https://[^\s()]+/)\d+\)`)

// closedIssues returns what lists the issues that a change closes, if the project's entries end so.
func closedIssues(examples []*example) stencil.Stencil {
	return vote(examples, func(e *example) (stencil.Stencil, bool) {
		match := closesLink.FindStringSubmatch(e.text)
		if match == nil {
			return "", e.change.Closes() != nil
		}
		issues := stencil.Hole("linkNumbers " + strconv.Quote(match[1]) + ` (join . " ")`)
		return stencil.Hole("with .Closes") + ", closes " + issues + stencil.Hole("end"), true
	}).winner
}

// creditsLast reports whether the credit follows the last line of a note, and not its first.
func creditsLast(examples []*example) bool {
	return vote(examples, func(e *example) (bool, bool) {
		first, _, _ := strings.Cut(e.text, "\n")
		return citations(first) == nil, e.change.Detail != "" && e.citesChange()
	}).winner
}

// creditsOpener reports whether the project credits a robot for a pull request that carries someone else's change.
func creditsOpener(examples []*example) bool {
	return vote(examples, func(e *example) (bool, bool) {
		opener := e.change.Landing.Opener
		return credited(e.text) == opener, opener != "" && opener != e.change.Author
	}).winner
}

func withOptionalLogin(line stencil.Stencil, isOpener bool) stencil.Stencil {
	line = aroundLogin(line, string(stencil.Hole("if .Login")+"${0}"+stencil.Hole("end")))
	if isOpener {
		return line.Replace(".Login"+stencil.Close, ".Opener"+stencil.Close)
	}
	return line
}

// sides holds what each example has before its text and after it.
type sides struct {
	examples []*example
	// exact lacks the examples whose text was reworded.
	exact, outlined map[*example][2]stencil.Stencil
}

const before, after = 0, 1

func sidesOf(examples []*example, text wording) sides {
	s := sides{examples: examples, exact: map[*example][2]stencil.Stencil{}, outlined: map[*example][2]stencil.Stencil{}}
	for _, e := range examples {
		head, tail := e.outline()
		if text.hole.Has(".Subject") {
			tail = "" // the subject has the number
		}
		s.outlined[e] = [2]stencil.Stencil{head, tail}
		at := strings.LastIndex(e.text, text.of(e.change))
		if at < e.textStart() {
			continue
		}
		following := e.text[at+len(text.of(e.change)):]
		if first, _, _ := strings.Cut(following, "\n"); citations(first) != nil || citations(following) == nil || e.change.Detail != "" {
			following = first
		}
		s.exact[e] = [2]stencil.Stencil{e.change.cutAll(e.text[e.textStart():at]), e.change.cutAll(following)}
	}
	return s
}

// usual returns what some examples have on one side. Words that only a few have there are people's additions to the text.
func (s sides) usual(side int, votes func(*change) bool) (stencil.Stencil, bool) {
	const most, several = 0.6, 3
	among := func(all map[*example][2]stencil.Stencil) result[stencil.Stencil] {
		return vote(s.examples, func(e *example) (stencil.Stencil, bool) {
			own, isKnown := all[e]
			return own[side], isKnown && votes(e.change)
		})
	}
	exact, outlined := among(s.exact), among(s.outlined)
	addsWords := len(wordsOf(exact.winner.Text())) > len(wordsOf(outlined.winner.Text()))
	if exact.share >= most && (exact.count >= several || !addsWords) {
		return exact.winner, true
	}
	return outlined.winner, outlined.count > 0
}

// ofPullRequests returns the sides of a plain entry. Where no pull request is listed, they are those of a commit.
func (s sides) ofPullRequests() (head, tail stencil.Stencil) {
	hasPulls := slices.ContainsFunc(s.examples, func(e *example) bool { return e.change.PR != 0 })
	isUsual := func(c *change) bool { return c.PR != 0 || !hasPulls }
	tail, _ = s.usual(after, isUsual)
	head, found := s.usual(before, func(c *change) bool { return isUsual(c) && c.Scope == "" })
	if !found {
		head = vote(s.examples, func(e *example) (stencil.Stencil, bool) { return s.outlined[e][before], isUsual(e.change) }).winner
	}
	return head, tail
}

func (s sides) withScope(head stencil.Stencil) stencil.Stencil {
	scoped, _ := s.usual(before, func(c *change) bool { return c.Scope != "" })
	if !scoped.Has(".Scope" + stencil.Close) {
		return orHash(head)
	}
	return either("if .Scope", orHash(scoped), orHash(head))
}

// orHash has the words with a number give a hash for a commit that belongs to no pull request.
func orHash(s stencil.Stencil) stencil.Stencil {
	words := splitAtSpaces(s)
	for i, word := range words {
		words[i] = word.Replace("#"+numberHole, stencil.Hole(".Ref"))
		if words[i].Has(numberHole) {
			space := stencil.Of(strings.TrimSuffix(string(word), strings.TrimSpace(string(word))))
			words[i] = either("if .PR", word, space+hashHole)
		}
	}
	return join(words)
}

// withCommits returns the end of an entry that also serves a commit which belongs to no pull request.
func (s sides) withCommits(tail stencil.Stencil) stencil.Stencil {
	hasNumber := func(word stencil.Stencil) bool { return word.Has(numberHole) }
	own, isKnown := s.usual(after, func(c *change) bool { return c.PR == 0 })
	switch {
	case !hasNumber(tail):
		return tail
	case isKnown:
	case tail.Has(hashHole) || tail.Has(".Commit"+stencil.Close):
		own = join(slices.DeleteFunc(splitAtSpaces(tail), hasNumber))
	case !hasNumber(tail.Replace("#"+numberHole, "")):
		return orHash(tail)
	default:
		own = " (" + hashHole + ")"
	}
	return either("if .PR", tail, own)
}

// either returns a stencil that gives one text under a condition and another without. The words at their ends that they share stand once.
func either(condition string, with, without stencil.Stencil) stencil.Stencil {
	a, b := splitAtSpaces(with), splitAtSpaces(without)
	// The words before a login come and go with it.
	isShared := func(i, j int) bool { return a[i] == b[j] && !with.Has(loginHole) }
	start, end := 0, 0
	for start < min(len(a), len(b)) && isShared(start, start) {
		start++
	}
	for start+end < min(len(a), len(b)) && isShared(len(a)-1-end, len(b)-1-end) {
		end++
	}
	middle := stencil.Hole(condition) + join(a[start:len(a)-end])
	if other := join(b[start : len(b)-end]); other != "" {
		middle += stencil.Hole("else") + other
	}
	return join(a[:start]) + middle + stencil.Hole("end") + join(a[len(a)-end:])
}
