package file

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// withoutStampsBefore drops the stamps of the tagged releases before one.
func (d *document) withoutStampsBefore(r Release) (without *document, warnings []error) {
	release, _ := r.name() // it has been written
	lines := slices.Clone(d.lines)
	for _, h := range peersOf(d.releases, release) {
		named := h.nearest(release)
		body := d.section(h).stored().Body
		if tagname.Compare(named.version, release.version) >= 0 || !merge.ReadStamp(body).Exists() {
			continue
		}
		tag := r.TagOf(tagname.Written(named.version))
		if tag == "" || needsOwnStamp(r, tag, named, body) {
			continue
		}
		if named.version.Prerelease() != "" && named.hasMinorOf(release) && merge.IsEdited(body) {
			const advice = "people edited the section for %s; the final release gets those edits only from maps, so run `gatelog notes import --release %[1]s` if nobody has yet"
			warnings = append(warnings, fmt.Errorf(advice, named.written))
		}
		for i, end := h.end, d.nextOutside(h); i < end; i++ {
			if !merge.IsStamp(lines[i]) {
				continue
			}
			lines[i] = ""
			if d.isBlank(i-1) && d.isBlank(i+1) {
				lines[i-1] = "" // or two blank lines would meet
			}
		}
	}
	return parse([]byte(strings.Join(lines, ""))), warnings
}

// needsOwnStamp reports whether a section would lose an edit if only the stamp at its tag were left.
func needsOwnStamp(r Release, tag string, release name, body string) bool {
	tagged, err := sectionAtTag(r, tag, release)
	if tagged == nil {
		return err != nil // a stamp that stays does no harm
	}
	return merge.NeedsOwnStamp(body, tagged.stored().Body)
}
