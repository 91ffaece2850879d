package learn

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
)

// sample is a published release, beside the changes that it was made from.
type sample struct {
	published
	// from is where its notes were read.
	from  string
	parts release.Parts
	// changes has an entry for each note, with no title left out. Its kind is the word that its author used, such as "chore".
	changes     []*change
	examples    []*example
	authorNames []string
	// weight is that of each of its examples in a vote.
	weight float64
}

// change is a note that the release could have listed.
type change struct {
	render.Entry
	// capitalized is Summary as the setting notes.capitalize makes it.
	capitalized string
	isPublished bool
	// lacksNumber is set if only the changelog says which pull request the commit belongs to.
	lacksNumber bool
}

// example is a published entry, and the change behind it.
type example struct {
	*block
	change *change
	sample *sample
}

// readSamples returns the last releases, newest first, and where their notes came from.
func readSamples(ctx context.Context, p *project.Project, o pulls.Options, s series) ([]*sample, string, error) {
	const mostReleases, enoughEntries, enoughChanges = 8, 10, 400
	switch {
	case len(s.releases) == 0 && p.Repo.IsShallow():
		return nil, "", errors.New("this shallow clone lacks its tags; run `git fetch --unshallow --tags`, delete the new config, and run init again")
	case len(s.releases) == 0:
		return nil, "", errors.New("no heading in it is a version that has a tag in this clone")
	}
	guessed := p.Config.Notes.From[0]
	var readings []*reading
	for _, from := range []string{guessed, changelog.FromTitles, changelog.FromFragments, changelog.FromBlocks} {
		if from != guessed || readings == nil {
			readings = append(readings, &reading{from: from})
		}
	}
	var best *reading
	for _, own := range s.releases[:min(mostReleases, len(s.releases))] {
		for _, r := range readings {
			if err := r.add(ctx, p, o, own); err != nil {
				return nil, "", err
			}
		}
		best = slices.MaxFunc(readings, func(a, b *reading) int {
			return cmp.Or(a.explained(guessed)-b.explained(guessed), a.examples-b.examples)
		})
		if best.examples >= enoughEntries {
			readings = []*reading{best}
		}
		if best.examples >= enoughEntries && best.changes >= enoughChanges && len(best.samples) > 1 {
			break
		}
	}
	if best.examples == 0 {
		return nil, "", errors.New("no bulleted entry of its last releases has the number, the hash or the text of a change")
	}
	weigh(best.samples)
	if best.explained(guessed) > 0 {
		return best.samples, best.from, nil
	}
	return best.samples, guessed, nil
}

// reading is some releases with their notes taken from one source.
type reading struct {
	from    string
	samples []*sample
	// quoted counts the examples that have the words of their notes.
	changes, entries, examples, quoted int
}

func (r *reading) add(ctx context.Context, p *project.Project, o pulls.Options, own published) error {
	result, err := build(ctx, p, o, own.tag, []string{r.from})
	if err != nil {
		return err
	}
	s := &sample{published: own, from: r.from, parts: result.Parts, authorNames: result.AuthorNames, changes: allChanges(result.Parts)}
	s.lineUp()
	r.samples = append(r.samples, s)
	r.changes += len(s.changes)
	r.entries += len(s.entries())
	r.examples += len(s.examples)
	r.quoted += count(s.examples, func(e *example) bool { return e.change.isQuotedIn(e.text) })
	return nil
}

// explained counts the entries that the source gives the texts of, or is zero if those may be chance. Many blocks repeat their titles.
func (r *reading) explained(guessed string) int {
	enough := 0.5
	if guessed == changelog.FromBlocks && r.from == changelog.FromTitles {
		enough = 0.8
	}
	if float64(r.quoted) < enough*float64(r.entries) {
		return 0
	}
	return r.quoted
}

func build(ctx context.Context, p *project.Project, o pulls.Options, tag string, from []string) (*release.Result, error) {
	o.AllowIncomplete = true
	r := release.Request{Range: "refs/tags/" + tag, Pulls: o, NotesFrom: from, SkipGates: true, SkipDependencies: true}
	return release.Build(ctx, p.Quiet(), r)
}

// allChanges reads a release with nothing left out, and with each type and each kind of fragment as a kind of its own.
func allChanges(parts release.Parts) []*change {
	c := &parts.Conventions
	c.Titles.Skip, c.Fold, c.Capitalize = nil, false, false
	c.Titles.Types, c.Categories = asOwnKinds(c.Titles.Types), asOwnKinds(c.Categories)
	parts.Input.Merges = slices.Clone(parts.Input.Merges)
	for i := range parts.Input.Merges {
		parts.Input.Merges[i].IsUpkeep = false
	}
	built := parts.Release()
	var changes []*change
	for _, entry := range render.NewPage(built, render.Options{Conventions: *c}).Entries {
		changes = append(changes, &change{Entry: entry})
	}
	type noteKey struct {
		ref  changelog.Ref
		text string
	}
	c.Capitalize = true
	capitalized := map[noteKey]string{}
	for _, entry := range render.NewPage(built, render.Options{Conventions: *c}).Entries {
		capitalized[noteKey{entry.Ref(), entry.Text}] = entry.Summary
	}
	for _, one := range changes {
		one.capitalized = capitalized[noteKey{one.Ref(), one.Text}]
	}
	return changes
}

func asOwnKinds(meanings map[string]string) map[string]string {
	own := maps.Clone(meanings)
	for word, meaning := range own {
		if meaning != changelog.Urgent {
			own[word] = word
		}
	}
	return own
}

func examplesOf(samples []*sample) []*example {
	var all []*example
	for _, s := range samples {
		all = append(all, s.examples...)
	}
	return all
}
