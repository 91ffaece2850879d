package release

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// ErrUntagged means that a changelog has a release which the range takes in, because the clone has no tag for it.
var ErrUntagged = errors.New("would repeat its changes")

// checkUntagged refuses to repeat the changes of a release that the changelog has, and whose tag this clone lacks.
func checkUntagged(p *project.Project, target file.Release, text []byte, result *Result) error {
	prefix, current := tagname.SplitShort(result.Version)
	_, previous := tagname.SplitShort(result.Previous)
	if !result.Range.Inferred || current == nil {
		return nil
	}
	for _, listed := range file.Releases(text) {
		own, version := tagname.SplitShort(listed.Name)
		isPeer := strings.TrimSuffix(own, "v") == strings.TrimSuffix(prefix, "v") || tagname.Fits(own, "") && target.PrefixIsOptional
		if version == nil || !isPeer || version.Equal(current) || target.TagOf(tagname.Written(version)) != "" {
			continue
		}
		isBefore := version.LessThan(current)
		isCovered := version.Prerelease() != "" && current.Prerelease() == ""
		// A patch may have been made on another branch, and only its entries can tell.
		mayBeElsewhere := previous != nil && tagname.LineOf(version) == tagname.LineOf(previous) && tagname.LineOf(version) != tagname.LineOf(current)
		switch {
		case isCovered, previous != nil && !version.GreaterThan(previous), !isBefore && target.TagOf(tagname.Written(current)) != "":
		case isBefore && result.Range.Next != nil && previous != nil:
			// An earlier run may have chosen that version, before more changes called for a higher one.
			advice := "delete that section"
			if merge.IsEdited(listed.Body) {
				advice = fmt.Sprintf("to keep its edits, delete the section for %s and put that version into the old heading", result.Version)
			}
			p.Log.Warnf("%s has a section for %s, which has no tag, and %s now has its changes; %s, or run `git fetch --tags` if it was released",
				target.Path, listed.Name, result.Version, advice)
		case isBefore && !mayBeElsewhere && !predates(listed, result), listsAny(listed.Body, result):
			return fmt.Errorf("%s has a section for %s, and this clone has no such tag, so %s %w", target.Path, listed.Name, result.Version, ErrUntagged)
		}
	}
	return nil
}

// predates reports whether a release is dated before all that the range has, and so cannot have shipped any of it.
func predates(listed file.Listed, result *Result) bool {
	over := listed.Date.AddDate(0, 0, 2) // by then its day has ended in every time zone
	return !listed.Date.IsZero() && !slices.ContainsFunc(result.Parts.Input.Merges, func(m changelog.Merge) bool { return m.Time.Before(over) })
}

var reference = regexp.MustCompile(`#\d+|\b[0-9a-f]{7}`)

func listsAny(section string, result *Result) bool {
	named := reference.FindAllString(section, -1)
	return slices.ContainsFunc(result.Notes, func(note changelog.Note) bool { return slices.Contains(named, note.Ref().String()) })
}
