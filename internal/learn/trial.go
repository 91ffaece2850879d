package learn

import (
	"context"
	"fmt"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/stencil"
)

// Trial is how close a form comes to the newest release that it was learned from.
type Trial struct {
	Release string
	// Published counts its entries. Same are rendered byte for byte, LackLogin but for a login that the commit does not give, and Indented but for their indent.
	Published, Same, LackLogin, Indented int
	// Elsewhere counts those of all three that are under another heading, and Added the entries for changes that were not published.
	Elsewhere, Added int
	// HasPlainTitle is set if the heading has something new each time, which the template lacks.
	HasPlainTitle bool
	// NeedsGitHub is set if the commits lack the notes, or the numbers.
	NeedsGitHub bool
}

// Try renders that release with the project's config and a template, which is empty for the built-in one.
func (f *Form) Try(ctx context.Context, p *project.Project, o pulls.Options, template string) (Trial, error) {
	if f.component != "" {
		p = p.WithComponent(f.component)
	}
	result, err := build(ctx, p, o, f.newest.tag, nil)
	if err != nil {
		return Trial{}, err
	}
	layout, name := release.Layout(p), p.Config.Changelog.Template
	layout.Conventions = result.Parts.Conventions
	text, _, err := render.Trace(name, template, result.Release, layout)
	if err != nil {
		return Trial{}, err
	}
	t := Trial{Release: f.newest.tag, NeedsGitHub: f.From == changelog.FromBlocks && f.newest.from != f.From && result.Landed.OnlyMessages}
	t.HasPlainTitle = f.Template != "" && f.newest.Title != "" && !f.newest.IsTitleReusable
	if 2*count(f.newest.examples, func(e *example) bool { return e.change.lacksNumber }) > len(f.newest.examples) {
		t.NeedsGitHub = result.Landed.OnlyMessages
	}
	t.compare(f.newest.entries(), readBlocks(string(text), readVocabulary()), f.entry.bullet)
	isPublished := map[changelog.Ref]bool{}
	for _, c := range f.newest.changes {
		isPublished[c.Ref()] = isPublished[c.Ref()] || c.isPublished
	}
	t.Added = count(result.Notes, func(note changelog.Note) bool { return !isPublished[note.Ref()] && !note.Developer })
	return t, nil
}

func (t *Trial) compare(published, rendered []*block, bullet string) {
	titles := map[string]map[string]bool{}
	for _, b := range rendered {
		if titles[b.text] == nil {
			titles[b.text] = map[string]bool{}
		}
		for _, h := range append(b.headings(), &block{}) {
			titles[b.text][h.title] = true
		}
	}
	t.Published = len(published)
	for _, b := range published {
		found := titles[b.text]
		switch anonymous := aroundLogin(cutLogin(stencil.Of(b.text), credited(b.text)), ""); {
		case found != nil:
			t.Same++
		case titles[string(anonymous)] != nil:
			found = titles[string(anonymous)]
			t.LackLogin++
		case titles[bullet+b.text[len(b.bullet):]] != nil:
			found = titles[bullet+b.text[len(b.bullet):]]
			t.Indented++
		default:
			continue
		}
		if section := b.section(); section != nil && b.mark == nil && !found[section.title] {
			t.Elsewhere++
		}
	}
}

func (t Trial) String() string {
	if t.NeedsGitHub {
		return fmt.Sprintf("its entries need more than commits tell, so to see how close that comes, set GITHUB_TOKEN and run `gatelog changelog %s`", t.Release)
	}
	parts := []string{fmt.Sprintf("in %s, %d of %d entries are as you published them", t.Release, t.Same+t.LackLogin+t.Indented, t.Published)}
	if t.LackLogin > 0 {
		parts[0] += ", apart from " + english.Count(t.LackLogin, "login") + " that only GitHub has"
	}
	if t.Indented > 0 {
		parts = append(parts, fmt.Sprintf("%d of those have the indent of your earlier releases", t.Indented))
	}
	if 2*(t.Same+t.LackLogin+t.Indented) < t.Published {
		parts = append(parts, "the others may have been reworded, or need labels from GitHub, so read the template")
	}
	if t.Elsewhere > 0 {
		parts = append(parts, fmt.Sprintf("%d of those went under another heading", t.Elsewhere))
	}
	if t.Added > 0 {
		parts = append(parts, "it also lists "+english.Count(t.Added, "change")+" that you did not")
	}
	if t.HasPlainTitle {
		parts = append(parts, "your heading has words of its own in each release, so the template's has only the version")
	}
	return strings.Join(parts, "; ")
}
