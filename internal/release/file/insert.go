// Package file puts a release into a changelog, and never loses what people wrote there.
package file

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Release is a rendered release, on its way into a file.
type Release struct {
	Name     string
	Markdown []byte
	// Path is that of the file. One that is named after the release holds nothing else.
	Path string
	// PrefixIsOptional lets "1.2.0" in a heading stand for "api/v1.2.0".
	PrefixIsOptional bool
	// Earlier renders all that gatelog may have written for this release
	// before. It is called only for a section that has no stamp.
	Earlier func() ([]byte, error)
}

// Mode says what becomes of a section that is there already.
type Mode int

const (
	// Guard replaces it only if that undoes nothing that a person did.
	Guard Mode = iota
	// Replace replaces it, whoever wrote it.
	Replace
	// Compare is Replace for a result that is only shown. It leaves the stamp as it is, or absent.
	Compare
)

// Insert returns a changelog with a release in its place. All outside the
// release's section stays byte for byte, except the entries of a generated table of contents.
func Insert(file []byte, r Release, mode Mode) ([]byte, error) {
	return InsertAll(file, []Release{r}, mode)
}

// InsertAll is Insert for any number of releases.
func InsertAll(file []byte, releases []Release, mode Mode) ([]byte, error) {
	if len(releases) == 0 {
		return file, nil
	}
	if len(bytes.TrimSpace(file)) == 0 && !releases[0].isAlone() {
		file = textfile.EndLinesLike(file, []byte(beginTOC+"\n\n"+endTOC+"\n"))
	}
	d := parse(file)
	for _, r := range releases {
		next, err := d.with(r, mode)
		if err != nil {
			return nil, err
		}
		d = next
	}
	return d.withTOC()
}

func (d *document) with(r Release, mode Mode) (*document, error) {
	release, err := r.name()
	if err != nil {
		return nil, err
	}
	change, err := d.plan(r, release, mode)
	if err != nil {
		return nil, err
	}
	result := parse(change.apply(d))
	return result, change.check(d, result, r, release)
}

// FindDraft returns the section in which people have edited a release, or nil.
// A draft may also be headed "Unreleased", or have no title.
func FindDraft(file []byte, r Release) (*Section, error) {
	release, err := r.name()
	if err != nil {
		return nil, err
	}
	d := parse(file)
	title, found := d.findTitle(release, false)
	if !found {
		title, found = d.findPending()
	}
	if found {
		return d.section(title, r, release), nil
	}
	title, found = d.findTitle(release, true)
	if !found {
		return nil, nil
	}
	section := d.section(title, r, release)
	if !r.isAlone() && !slices.ContainsFunc(section.Blocks, Block.isEntry) {
		return nil, nil // it is some other document
	}
	return section, nil
}

// Missing returns those of some releases that a changelog has no section for.
func Missing(file []byte, releases []Release) []Release {
	d := parse(file)
	return slices.DeleteFunc(slices.Clone(releases), func(r Release) bool {
		release, err := r.name()
		if err != nil {
			return false // Insert says why
		}
		_, found := d.findTitle(release, r.isAlone())
		return found && len(bytes.TrimSpace(file)) > 0
	})
}

// IsTitled reports whether the release's Markdown starts with a heading by which it can be found again.
func (r Release) IsTitled() bool {
	release, err := r.name()
	return err == nil && startsWithTitle(r.Markdown, release)
}

// HasPending reports whether a changelog has a section such as "Unreleased".
func HasPending(file []byte) bool {
	_, found := parse(file).findPending()
	return found
}

func (r Release) name() (name, error) {
	release, ok := parseName(r.Name)
	if !ok {
		return name{}, fmt.Errorf("%q is no version, and a release in a changelog file needs one", r.Name)
	}
	release.prefixIsOptional = r.PrefixIsOptional
	return release, nil
}

func (d *document) find(r Release, release name) *Section {
	title, found := d.findTitle(release, r.isAlone())
	if !found {
		return nil
	}
	return d.section(title, r, release)
}

func (d *document) plan(r Release, release name, mode Mode) (splice, error) {
	old := d.find(r, release)
	if old == nil {
		return d.add(r, release, mode), nil
	}
	if mode == Guard {
		if err := old.Guard(); err != nil {
			return splice{}, err
		}
	}
	return old.rewrite(mode), nil
}
