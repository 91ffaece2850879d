package draft

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// read reads the file. Unless the user or a tag names the release, the file does.
func (d *draft) read(ctx context.Context) error {
	span, err := release.Name(ctx, d.project, d.request.Request)
	if err != nil {
		return err
	}
	d.report.File, err = d.request.Changelog.File(d.project, span.Version)
	if err != nil {
		return err
	}
	d.text, err = textfile.Read(d.report.File)
	if err != nil || span.Version != "" {
		return err
	}
	newest := ""
	for _, name := range file.Releases(d.text) {
		if isNewer(name, newest) {
			newest = name
		}
	}
	// The last tag's section is meant only if nothing speaks for a later one.
	if isNewer(newest, span.Previous) || d.request.Range == "" && !file.HasPending(d.text) {
		d.request.Version = newest
	}
	return nil
}

// isNewer reports whether a name has a version, and the other has an older one or none.
func isNewer(name, other string) bool {
	_, version := tagname.Split(name)
	_, otherVersion := tagname.Split(other)
	return version != nil && (otherVersion == nil || tagname.Compare(version, otherVersion) > 0)
}

// detectStyle tells from a section which flags it was rendered with, unless the user has said.
func (d *draft) detectStyle(blocks []file.Block) {
	var entries, linked int
	for _, b := range blocks {
		groupBy, isGrouping := strings.CutPrefix(strings.ToLower(b.Text), "changes by ")
		isConfigured := strings.HasPrefix(d.project.Config.Changelog.GroupBy, groupBy)
		if b.Level > 0 && isGrouping && !isConfigured && slices.Contains(render.Groupings(), groupBy) {
			d.style.GroupBy = cmp.Or(d.style.GroupBy, groupBy)
		}
		if _, ok := b.Entry(); ok {
			entries++
			if linkedCredit.MatchString(b.Text) {
				linked++
			}
		}
	}
	if entries > 0 {
		d.style.Links = new(2*linked > entries)
	}
}

var linkedCredit = lazyregexp.New(`\(\[(?:#\d+|[0-9a-f]{7})\]\(`)
