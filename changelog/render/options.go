package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// Options says how a release is laid out. The zero value lays it out as
// Kubernetes does.
type Options struct {
	Conventions changelog.Conventions
	// GroupBy is "kind" (also if empty), "sig", "area" or "scope", or two of those
	// for two levels, as in "scope,kind". A note with several SIGs or areas is listed under each.
	GroupBy string
	// Links turns pull request numbers and authors into links.
	Links bool
	// RepositoryURL, such as "https://github.com/owner/name", is where those
	// links lead when a note has no URL of its own.
	RepositoryURL string
	// Project names the project in the title of the HTML page. If empty, the last part of RepositoryURL does.
	Project string
	// Heading is the Markdown of a release's title, in which {version} (api/v1.2.3), {number}
	// (1.2.3), {minor} (1.2), {previous} and {date} (2006-01-02) are filled in. Empty means "{version}".
	Heading string
}

// Validate returns an error for an option that has no meaning. Every function
// that renders a release checks it first.
func (o Options) Validate() error {
	if o.GroupBy != "" && !slices.Contains(Groupings(), o.GroupBy) {
		return fmt.Errorf("Options.GroupBy is %q; set it to kind, sig, area or scope, or to two of them with a comma", o.GroupBy)
	}
	return o.Conventions.Validate()
}

// complete checks the options, and fills in those that were left out.
func (o Options) complete() (Options, error) {
	o.Conventions = o.Conventions.OrDefault()
	return o, o.Validate()
}

// Groupings returns every value of [Options.GroupBy].
func Groupings() []string {
	levels := []string{"kind", "sig", "area", "scope"}
	all := slices.Clone(levels)
	for _, first := range levels {
		for _, second := range levels {
			if first != second {
				all = append(all, first+","+second)
			}
		}
	}
	return all
}

// levels returns the parts of GroupBy.
func (o Options) levels() []string { return strings.Split(cmp.Or(o.GroupBy, "kind"), ",") }
