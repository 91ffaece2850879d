// Package carry turns what people changed in a changelog into maps and files
// of prose, so that other formats and later pre-releases have it too.
package carry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrNoSection means that the file does not hold the release.
var ErrNoSection = errors.New("there is no section that gatelog wrote")

// Request is an edited file, and the release that it was written from.
type Request struct {
	release.Request
	Changelog release.Target
	// Style is the one that it was written in. A grouping with one level need not be given.
	Style release.Style
}

// Report has a line for each change that was saved, and for each that no map can hold.
type Report struct {
	File          string
	Carried, Left []string
}

type importer struct {
	Request
	Report
	project  *project.Project
	result   *release.Result
	text     []byte
	subjects release.Subjects
	// depth is how many levels deeper the file has its headings than the template.
	depth int
	// pairs are the blocks of the section, and fresh leads from one of the file to its fresh version.
	pairs []merge.Pair
	fresh map[*merge.Block]*merge.Block
	// used are the pairs that have been carried over.
	used map[merge.Pair]bool
}

// Import saves the edits. It never changes the file itself.
func Import(ctx context.Context, p *project.Project, r Request) (Report, error) {
	im := importer{Request: r, project: p, fresh: map[*merge.Block]*merge.Block{}, used: map[merge.Pair]bool{}}
	if err := im.read(ctx); err != nil {
		return Report{}, err
	}
	sample, err := im.readSample()
	if err != nil {
		return Report{}, err
	}
	prose, err := im.carryProse(sample)
	if err != nil {
		return Report{}, err
	}
	files, err := maps.Update(im.result.Folders.Dir, im.result.Folders.Maps, im.mapsFor(im.editedNotes(sample))...)
	if err != nil {
		return Report{}, err
	}
	im.listLeft()
	return im.Report, p.Folder.Save(p.Log, slices.Concat(files, prose)...)
}

// listLeft passes over the headings that were added or deleted along with entries.
func (im *importer) listLeft() {
	for _, pair := range im.pairs {
		isEdit := pair.ByHand || pair.Moved && im.isNote(pair) && len(pair.Stored.Children) == 0
		switch {
		case im.used[pair] || !isEdit:
		case pair.Stored != nil && (pair.Fresh != nil || len(pair.Stored.Children) == 0):
			im.Left = append(im.Left, fmt.Sprintf("%d: %s", pair.Stored.Line, pair.Stored))
		case pair.Stored == nil && len(pair.Fresh.Children) == 0:
			im.Left = append(im.Left, fmt.Sprintf("deleted: %s", pair.Fresh))
		}
	}
}

// read builds the release, and compares the file with it. Unless the user or a tag names the release, the stamp does.
func (im *importer) read(ctx context.Context) error {
	span, err := release.Name(ctx, im.project, im.Request.Request)
	if err != nil {
		return err
	}
	im.File, err = im.Changelog.File(im.project, span.Version)
	if err != nil {
		return err
	}
	im.text, err = textfile.Read(im.File)
	if err != nil {
		return err
	}
	if span.Version == "" {
		im.Version = file.NewestStamped(im.text)
	}
	im.Editing = true
	im.result, err = release.Build(ctx, im.project, im.Request.Request)
	if err != nil {
		return err
	}
	im.subjects = im.result.Parts.SubjectsOf(im.result.Notes)
	return im.compare()
}

// compare takes the grouping under which the fewest headings would change, unless the user has given one.
func (im *importer) compare() error {
	usual := cmp.Or(im.project.Config.Changelog.GroupBy, "kind")
	others := slices.DeleteFunc([]string{"kind", "sig", "area", "scope"}, func(grouping string) bool { return grouping == usual })
	groupings := append([]string{usual}, others...)
	if im.Style.GroupBy != "" {
		groupings = []string{im.Style.GroupBy}
	}
	fewest := -1
	for _, grouping := range groupings {
		pairs, err := im.pairsFor(release.Style{Template: im.Style.Template, GroupBy: grouping})
		if err != nil {
			return err
		}
		changed := slices.DeleteFunc(slices.Clone(pairs), func(p merge.Pair) bool { return !p.Outdated || cmp.Or(p.Stored, p.Fresh).Level == 0 })
		if fewest < 0 || len(changed) < fewest {
			im.pairs, im.Style.GroupBy, fewest = pairs, grouping, len(changed)
		}
	}
	for _, pair := range im.pairs {
		if pair.Stored != nil {
			im.fresh[pair.Stored] = pair.Fresh
		}
	}
	return nil
}

func (im *importer) pairsFor(style release.Style) (pairs []merge.Pair, err error) {
	parts := im.result.Parts
	renderer, err := release.NewRenderer(im.project.Quiet(), style, "markdown")
	if err != nil {
		return nil, err
	}
	pairs, im.depth, err = file.Compare(im.text, renderer.Section(im.project, im.File, parts, im.result.Release))
	if errors.Is(err, merge.ErrNoStamp) || parts.Version == "" {
		return nil, fmt.Errorf("%s: %w for %s", im.File, ErrNoSection, cmp.Or(parts.Version, "the release"))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", im.File, err)
	}
	return pairs, nil
}
