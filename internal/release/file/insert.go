// Package file finds a release's section in a changelog, or the line at which it belongs. Package merge says what it is to hold.
package file

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Release is one on its way into a file.
type Release struct {
	Name string
	// Path is that of the file. One that is named after the release holds nothing else.
	Path string
	// PrefixIsOptional lets "1.2.0" in a heading stand for "api/v1.2.0".
	PrefixIsOptional bool
	// IsPast leaves out the stamp, for a release that will not be written again.
	IsPast bool
	// FollowsNeighbours gives it a heading like those of the file's other releases, which may show Previous and Date.
	// Date also says where it goes in a file that is ordered by dates.
	FollowsNeighbours bool
	Previous          string
	Date              time.Time
	// Render is given the date that the section shows already, or zero.
	Render func(date time.Time) (merge.Fresh, error)
	// AtTag reads the same file at a tag. It returns nil if there is none.
	AtTag func(tag string) ([]byte, error)
	// TagOf returns the tag of a version in a heading of the file, or "".
	TagOf func(version string) string
	// TimeOf returns when a tag's commit was made, or zero.
	TimeOf func(tag string) time.Time
}

// Insert returns a changelog with some releases in it, which are given newest first, and the first one's section.
// Outside those, only a generated table of contents changes, with the links of their headings and the stamps of earlier releases.
func Insert(file []byte, mode merge.Mode, releases ...Release) ([]byte, merge.Result, error) {
	if len(releases) == 0 {
		return file, merge.Result{}, nil
	}
	if len(bytes.TrimSpace(file)) == 0 && !releases[0].isAlone() && siblingsHaveTOC(releases[0].Path) {
		file = textfile.EndLinesLike(file, []byte(beginTOC+"\n\n"+endTOC+"\n"))
	}
	// The first goes in alone, since in a new file it sets the form that the others follow.
	d, first, err := parse(file).with(releases[:1], mode)
	if err != nil {
		return nil, merge.Result{}, err
	}
	d, others, err := d.with(releases[1:], mode)
	if err != nil {
		return nil, merge.Result{}, err
	}
	d = d.withLinksTo(slices.Concat(first, others))
	merged := first[0].merged
	// A stamp that is no longer needed is not worth a change by itself.
	if d.text(0, len(d.lines)) != string(file) {
		var warnings []error
		d, warnings = d.withoutStampsBefore(releases[0])
		merged.Warnings = append(merged.Warnings, warnings...)
	}
	text, err := d.withTOC()
	return text, merged, err
}

// update is what a release's section is to hold.
type update struct {
	Release
	release name
	section *section
	merged  merge.Result
	// isCurrent is set if the section must stay as it is.
	isCurrent bool
}

// with writes some releases in one pass, so that the time does not grow with their number times the file's length.
func (d *document) with(releases []Release, mode merge.Mode) (*document, []update, error) {
	var updates []update
	for _, r := range releases {
		u, err := d.prepare(r, mode)
		if err != nil {
			return nil, nil, err
		}
		updates = append(updates, u)
	}
	changed := slices.DeleteFunc(slices.Clone(updates), func(u update) bool { return u.isCurrent })
	if len(changed) == 0 {
		return d, updates, nil
	}
	slices.SortStableFunc(changed, inFileOrder)
	result, err := d.rewrite(changed)
	return result, updates, err
}

// prepare merges a release with what the file has of it.
func (d *document) prepare(r Release, mode merge.Mode) (update, error) {
	release, err := r.name()
	if err != nil {
		return update{}, err
	}
	s := d.find(r, release)
	if s == nil {
		s = d.newSection(r, release)
		if err := s.checkIsNew(r, release); err != nil {
			return update{}, err
		}
	}
	sides := s.sides
	if s.title.line == s.end && mode != merge.Replace {
		sides, mode = s.sidesFromTag, merge.Adopt
	}
	stored, fresh, err := sides(r, release)
	if err != nil {
		return update{}, err
	}
	merged, err := merge.Merge(stored, fresh, mode)
	if err != nil {
		return update{}, fmt.Errorf("the section for %s %w", r.Name, err)
	}
	isCurrent := s.tagStamp != "" && merged.Title+merged.Text == stored.Title+stored.Body
	if r.IsPast && !isCurrent {
		merged.Text = merged.Body()
	}
	return update{Release: r, release: release, section: s, merged: merged, isCurrent: isCurrent}, nil
}

// Compare returns what people changed in a release's section, and how many levels deeper it is than the template.
func Compare(file []byte, r Release) (pairs []merge.Pair, depth int, err error) {
	release, err := r.name()
	if err != nil {
		return nil, 0, err
	}
	d := parse(file)
	s := d.find(r, release)
	if s == nil {
		return nil, 0, merge.ErrNoStamp
	}
	stored, fresh, err := s.sides(r, release)
	if err != nil {
		return nil, 0, err
	}
	pairs, err = merge.Compare(stored, fresh)
	if err != nil {
		return nil, 0, fmt.Errorf("the section for %s %w", r.Name, err)
	}
	return pairs, s.depth, nil
}

// Missing returns those of some releases that a changelog has no section for.
func Missing(file []byte, releases []Release) []Release {
	d := parse(file)
	return slices.DeleteFunc(slices.Clone(releases), func(r Release) bool {
		release, err := r.name() // Insert says what is wrong with it
		return err == nil && d.find(r, release) != nil && len(bytes.TrimSpace(file)) > 0
	})
}

func (r Release) name() (name, error) {
	release, ok := parseName(r.Name)
	if !ok {
		return name{}, fmt.Errorf("%q is no version, and a release in a changelog file needs one", r.Name)
	}
	release.prefixIsOptional = r.PrefixIsOptional
	return release, nil
}
