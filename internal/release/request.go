package release

import (
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/versions"
)

// Request says which release to build, and what goes into it.
type Request struct {
	// Range is "FROM..TO", "FROM..", "TO" or empty.
	Range string
	// Version names the release, if the user did. It may be "next".
	Version string
	// Cumulative starts a pre-release where its final release will start.
	Cumulative bool
	Pulls      pulls.Options
	// NotesFrom, if the user gave it, replaces the config's. With neither, the range tells.
	NotesFrom []string
	Gates     gates.Options
	// Maps are the folders of edits. With none, the config's is used.
	Maps   []string
	Filter Filter

	SkipGates, SkipDependencies bool
	Contributors                bool
	// Prose is nil to leave out the highlights and the known issues.
	Prose *Prose
	// Downloads is nil to leave out the files and the images.
	Downloads *Downloads
	// NeedsVersion refuses a release with no version, before anything is fetched.
	NeedsVersion bool
	// Editing is set by a job that goes on to write maps.
	Editing bool
}

// Query returns what the request says of its range.
func (r Request) Query() versions.Query {
	return versions.Query{Range: r.Range, Release: r.Version, Cumulative: r.Cumulative}
}

// Filter narrows a release to some of its notes. The config stands in for a list that is nil.
type Filter struct {
	IncludeLabels, ExcludeLabels []string
	IncludePaths, ExcludePaths   []string
}
