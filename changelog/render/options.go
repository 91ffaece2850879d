package render

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
)

// Options says how a release is laid out. The zero value lays it out as
// Kubernetes does.
type Options struct {
	Conventions changelog.Conventions
	// GroupBy is "kind" (also if empty), "sig" or "area". A note with several
	// SIGs or areas is listed under each.
	GroupBy string
	// Links turns pull request numbers and authors into links.
	Links bool
	// RepositoryURL, such as "https://github.com/owner/name", is where those
	// links lead when a note has no URL of its own.
	RepositoryURL string
}

// Validate returns an error for an option that has no meaning. Every function
// that renders a release checks it first.
func (o Options) Validate() error {
	if !slices.Contains([]string{"", "kind", "sig", "area"}, o.GroupBy) {
		return fmt.Errorf("Options.GroupBy is %q; set it to kind, sig or area", o.GroupBy)
	}
	return o.Conventions.Validate()
}

// complete checks the options, and fills in those that were left out.
func (o Options) complete() (Options, error) {
	o.Conventions = o.Conventions.OrDefault()
	return o, o.Validate()
}
