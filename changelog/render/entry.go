package render

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// entry returns a note with its credit and SIGs, indented to follow "- ".
func (o Options) entry(note changelog.Note) string {
	text := o.text(note)
	credit := o.number(note.PR, note.URL)
	if note.Author != "" {
		credit += ", " + o.author(note)
	}
	separator := " "
	if endsWithFence(text) {
		separator = "\n" // a closing fence must stand alone
	}
	text += separator + "(" + credit + ")"
	if len(note.SIGs) > 0 {
		text += " [SIG " + english.List(o.spellAll("", note.SIGs)) + "]"
	}
	if note.ShippedIn != "" {
		text += " _(also in " + inert.Plain(note.ShippedIn) + ")_"
	}
	return strings.ReplaceAll(text, "\n", "\n  ")
}

func endsWithFence(text string) bool {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.HasPrefix(lastLine, "```") || strings.HasPrefix(lastLine, "~~~")
}

// text returns the note alone, as safe Markdown.
func (o Options) text(note changelog.Note) string {
	text := inert.Markdown(note.Text)
	if o.Conventions.Capitalize && !note.Verbatim && !inert.StartsWithURL(text) {
		return english.Capitalize(text)
	}
	return text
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
