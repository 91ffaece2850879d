// Package draft turns the edits that people made to a rendered release into
// maps and files of prose, so that the next rendering has them too.
package draft

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/file"
)

// ErrNoSection means that the file does not hold the release.
var ErrNoSection = errors.New("there is no section")

// unnamed stands for the version of a draft that is headed "Unreleased".
const unnamed = "v0.0.0"

// Request is an edited file, and the release that it was rendered from.
type Request struct {
	release.Request
	Changelog release.Target
	// Template and GroupBy are those that rendered the file, if they are not the config's.
	// A grouping with one level need not be given.
	Template, GroupBy string
}

// Report says what became of the edits.
type Report struct {
	// File is the one that was read.
	File string
	// Carried has a line for each change that was saved.
	Carried []string
	// Left is what no map can express.
	Left file.EditedError
}

// Import saves the edits. It never changes the file itself.
func Import(ctx context.Context, p *project.Project, r Request) (Report, error) {
	d, err := open(ctx, p, r)
	if err != nil {
		return Report{}, err
	}
	notes := d.compareNotes()
	files, err := maps.Update(d.result.Folders.Dir, d.result.Folders.Maps, d.express(notes)...)
	if err != nil {
		return Report{}, err
	}
	prose, err := d.compareProse()
	if err != nil {
		return Report{}, err
	}
	if err := p.Save(slices.Concat(files, prose)...); err != nil {
		return Report{}, err
	}
	err = d.findLeft()
	return d.report, err
}

// draft is a release as people left it, beside the release as it would be rendered now.
type draft struct {
	project *project.Project
	request Request
	result  *release.Result
	text    []byte
	style   release.Style

	section *file.Section
	// edited and fresh are the section's two lists of blocks.
	edited, fresh []placed
	// parts is the release with all that has been imported.
	parts  release.Parts
	report Report
}

func open(ctx context.Context, p *project.Project, r Request) (*draft, error) {
	d := &draft{project: p, request: r, style: release.Style{Template: r.Template, GroupBy: r.GroupBy}}
	if err := d.read(ctx); err != nil {
		return nil, err
	}
	d.request.Editing = true
	d.request.Contributors = bytes.Contains(d.text, []byte("# Contributors"))
	d.request.Downloads = &release.Downloads{}
	result, err := release.Build(ctx, p, d.request.Request)
	if err != nil {
		return nil, err
	}
	d.result = result
	d.parts = result.Parts
	// The first look tells which style the section has.
	first, err := d.find()
	if err != nil {
		return nil, err
	}
	d.detectStyle(first.Blocks)
	// Only a stamp tells gatelog's list of contributors from a person's.
	isOwnList := func(b file.Block) bool { return b.Text == "Contributors" && first.WasWritten(b) }
	if first.HasStamp() && !slices.ContainsFunc(first.Blocks, isOwnList) {
		d.parts.Contributors = nil
	}
	d.section, err = d.find()
	if err != nil {
		return nil, err
	}
	d.edited = d.place(d.section.Blocks)
	d.fresh = d.place(d.section.Fresh)
	return d, nil
}

// find returns the release's section, beside a rendering of the parts.
func (d *draft) find() (*file.Section, error) {
	renderer, err := release.NewRenderer(d.project, d.style, "markdown")
	if err != nil {
		return nil, err
	}
	parts := d.parts
	parts.Version = cmp.Or(parts.Version, unnamed)
	rendered, err := renderer.Section(d.project, d.report.File, parts)
	if err != nil {
		return nil, err
	}
	section, err := file.FindDraft(d.text, rendered)
	if err == nil && section == nil {
		err = fmt.Errorf("%s: %w for %s", d.report.File, ErrNoSection, cmp.Or(d.parts.Version, "the release"))
	}
	return section, err
}

// findLeft reads the maps back, and notes what writing the release would still undo.
func (d *draft) findLeft() error {
	folders, err := maps.Open(d.project.Quiet(), d.request.Maps, d.parts.Version)
	if err != nil {
		return err
	}
	d.parts = d.parts.WithEdits(maps.Edits(folders.Maps))
	section, err := d.find()
	if err != nil {
		return err
	}
	err = section.Guard()
	if errors.As(err, &d.report.Left) {
		return nil
	}
	return err
}

func (d *draft) carried(format string, args ...any) {
	d.report.Carried = append(d.report.Carried, fmt.Sprintf(format, args...))
}
