package render

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/fence"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// entry returns a note with its scope, credit and SIGs, indented to follow "- ".
func (o Options) entry(e Entry) string {
	note := e.Note
	text := o.scope(note) + o.text(note)
	separator := " "
	if endsWithFence(text) {
		separator = "\n" // a closing fence must stand alone
	}
	text += separator + "(" + o.credit(e.Notes) + ")"
	if len(note.SIGs) > 0 {
		text += " [SIG " + english.List(o.spellAll("", note.SIGs)) + "]"
	}
	if note.ShippedIn != "" {
		text += " _(also in " + inert.Plain(note.ShippedIn) + ")_"
	}
	return strings.ReplaceAll(text, "\n", "\n  ")
}

// scope returns "api: ", unless the note's heading says as much.
func (o Options) scope(note changelog.Note) string {
	isGrouped := slices.Contains(o.levels(), "scope") && !note.ActionRequired && !note.Developer
	repeatsKind := note.Kind == "dependency" && note.Scope == "deps"
	if note.Scope == "" || isGrouped || repeatsKind {
		return ""
	}
	return inert.Plain(note.Scope) + ": "
}

// credit returns "#12, #13, @dev-a".
func (o Options) credit(notes []changelog.Note) string {
	var refs, authors []string
	for _, note := range notes {
		refs = append(refs, o.ref(note))
		if note.Author != "" {
			authors = append(authors, o.author(note))
		}
	}
	return strings.Join(distinct(slices.Concat(refs, authors)), ", ")
}

// ref returns a note's pull request or commit, as a link if the options ask for links.
func (o Options) ref(note changelog.Note) string {
	if note.Ref().Commit == "" {
		return o.number(note.PR, note.URL)
	}
	label := inert.Plain(note.Ref().String())
	if !o.Links {
		return label
	}
	return inert.Link(label, o.noteURL(note))
}

// noteURL returns the address of a note's pull request or commit, or "" if it is not known.
func (o Options) noteURL(note changelog.Note) string {
	if commit := note.Ref().Commit; commit != "" && o.RepositoryURL != "" {
		return o.RepositoryURL + "/commit/" + commit
	}
	return o.pullURL(note.PR, note.URL)
}

func endsWithFence(text string) bool {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return fence.Is(lastLine)
}

// text returns the note alone, as safe Markdown.
func (o Options) text(note changelog.Note) string { return inert.Markdown(o.capitalized(note)) }

var innerCapital = regexp.MustCompile(`^[\p{Ll}\d]+\p{Lu}`)

// codeName matches a first word such as "api/v2:", "go.mod" or "node_exporter".
var codeName = regexp.MustCompile(`^[a-z][\w-]*[/._]\w`)

// capitalized leaves alone an address, and a name with a capital inside it, such as "gRPC".
// The same goes for a title or a fragment that starts with a name from the code.
func (o Options) capitalized(note changelog.Note) string {
	text := inert.Printable(note.Text)
	startsWithCode := note.From != "" && codeName.MatchString(text)
	if !o.Conventions.Capitalize || startsWithCode || note.Verbatim || inert.StartsWithURL(text) || innerCapital.MatchString(text) {
		return text
	}
	return english.Capitalize(text)
}

// number returns "#12", as a link if the options ask for links.
func (o Options) number(pr int, address string) string {
	if pr == 0 {
		return "#…" // a pull request that is not open yet
	}
	label := fmt.Sprintf("#%d", pr)
	if !o.Links {
		return label
	}
	return inert.Link(label, o.pullURL(pr, address))
}

// pullURL returns the known address of a pull request, or else one made from the repository's.
func (o Options) pullURL(pr int, known string) string {
	if known != "" || o.RepositoryURL == "" {
		return known
	}
	return fmt.Sprintf("%s/pull/%d", o.RepositoryURL, pr)
}

func (o Options) author(note changelog.Note) string {
	label := "@" + inert.Plain(note.Author)
	if !o.Links {
		return label
	}
	return inert.Link(label, o.authorURL(note))
}

// authorURL returns the author's profile on the pull request's server, or "" if either is unknown.
func (o Options) authorURL(note changelog.Note) string {
	server, err := url.Parse(cmp.Or(note.URL, o.RepositoryURL))
	if err != nil || server.Host == "" || note.Author == "" {
		return ""
	}
	profile := url.URL{Scheme: server.Scheme, Host: server.Host, Path: "/" + note.Author}
	if app, ok := strings.CutSuffix(note.Author, "[bot]"); ok {
		profile.Path = "/apps/" + app
	}
	return profile.String()
}

func (o Options) spell(name string) string { return label.Spell(name, o.Conventions.Spellings) }

// title returns a label's spelling as Markdown. The config's spellings may hold markup, and a label may not.
func (o Options) title(name string) string {
	if _, isSpelt := o.Conventions.Spellings[name]; isSpelt || inert.Plain(name) == name {
		return inert.Cell(o.spell(name))
	}
	return inert.Plain(o.spell(name))
}

func (o Options) spellAll(prefix string, labels []string) []string {
	var spelt []string
	for _, label := range labels {
		spelt = append(spelt, prefix+o.title(label))
	}
	return spelt
}
