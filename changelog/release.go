// Package changelog turns merged pull requests into a [Release].
//
// It does no I/O. The caller supplies the pull requests, and package render
// writes the result out.
package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
)

// Input is what [Build] makes notes from.
type Input struct {
	// Merges are in the order in which they landed, each pull request once.
	Merges []Merge
	// Originals are the pull requests outside the release that its backports name.
	Originals []PullRequest
	// Edits apply in order.
	Edits []Edit
	// Shipped gives, for a pull request, the patch release that already carried it.
	Shipped map[int]string
	// IncludeLabels, if any, keeps only notes with one of them. ExcludeLabels wins over it.
	IncludeLabels, ExcludeLabels []string
}

// Merge is a pull request as it landed.
type Merge struct {
	PullRequest
	Commit string
	// Reverts lists the pull requests whose commits this one's commits revert.
	Reverts []int
	// Filtered leaves it out, because of the files that it changes.
	Filtered bool
}

// Release is everything that a changelog says.
type Release struct {
	// Version and Previous are the names of the release and the one before it.
	Version, Previous string
	// Notes are sorted by pull request.
	Notes   []Note
	Omitted []Omission
	// Undecided are the reverts that have a note, and so leave the note that they undo in place.
	Undecided    []Revert
	CVEs         []CVE
	Gates        []GateChange
	Dependencies Dependencies
	// Highlights and KnownIssues are the release team's own Markdown.
	Highlights, KnownIssues string
	Downloads               []DownloadGroup
	Images                  []Image
}

// GateChange is a change to a gate, with the pull requests that made it.
type GateChange struct {
	featuregates.Change
	PRs []int `json:"prs"`
	// Life is all of the gate's entries that are known.
	Life []featuregates.Spec `json:"-"`
}

// DownloadGroup is one table of downloads.
type DownloadGroup struct {
	Title string     `json:"title"`
	Files []Download `json:"files"`
}

// Download is a file of the release.
type Download struct {
	Name   string `json:"name"`
	URL    string `json:"url,omitempty"`
	SHA512 string `json:"sha512"`
}

// Image is a container image of the release.
type Image struct {
	Name          string   `json:"name"`
	Architectures []string `json:"architectures"`
}

// Omission accounts for a pull request or a commit that has no entry.
type Omission struct {
	// PR is zero for a commit that belongs to no pull request.
	PR     int
	Commit string
	Title  string
	Reason Reason
	// Detail is the reason in words.
	Detail string
}

// Reason is why there is no entry.
type Reason string

// The reasons for an omission.
const (
	ReasonNone       Reason = "none"
	ReasonNoNote     Reason = "no-note"
	ReasonNoPR       Reason = "no-pr"
	ReasonReverted   Reason = "reverted"
	ReasonDuplicate  Reason = "duplicate"
	ReasonSuppressed Reason = "suppressed"
	ReasonFiltered   Reason = "filtered"
	ReasonUnreadable Reason = "unreadable"
)

// Build returns a release in which each merge has either notes or one
// omission. It fills in Notes, Omitted, Undecided and CVEs; the other fields
// do not come from pull requests, and are the caller's to set.
func Build(in Input, conventions Conventions) Release {
	conventions = conventions.OrDefault()
	rd := reader{Conventions: conventions, pulls: map[int]PullRequest{}, edits: map[int][]Edit{}, done: map[int]reading{}}
	for _, pr := range in.Originals {
		rd.pulls[pr.Number] = pr
	}
	for _, merge := range in.Merges {
		rd.pulls[merge.Number] = merge.PullRequest
	}
	in.Edits = slices.Clone(in.Edits)
	for i, edit := range in.Edits {
		if edit.PR == 0 && edit.Commit != "" {
			j := slices.IndexFunc(in.Merges, func(m Merge) bool { return strings.HasPrefix(m.Commit, edit.Commit) })
			if j < 0 {
				continue
			}
			edit.PR, in.Edits[i].PR = in.Merges[j].Number, in.Merges[j].Number
		}
		rd.edits[edit.PR] = append(rd.edits[edit.PR], edit.withBareLabels(conventions.Labels))
	}
	readings := make([]reading, len(in.Merges))
	for i, merge := range in.Merges {
		readings[i] = rd.resolve(merge.PullRequest)
	}
	release := Release{Undecided: rd.cancelReverts(in.Merges, readings), CVEs: vulnerabilities(in.Edits, in.Merges)}
	for i, merge := range in.Merges {
		in.filter(&readings[i], merge, conventions.Labels)
	}
	rd.dropDuplicates(readings)
	for i, merge := range in.Merges {
		r := &readings[i]
		if conventions.Shipped != "keep" {
			rd.noteShipped(r, in.Shipped)
		}
		for _, note := range r.notes {
			note.Commit, note.Kind = merge.Commit, conventions.leadingKind(note.Kinds)
			release.Notes = append(release.Notes, note)
		}
		if len(r.notes) == 0 {
			release.Omitted = append(release.Omitted, Omission{PR: merge.Number, Commit: merge.Commit, Title: merge.Title, Reason: r.reason, Detail: r.detail})
		}
	}
	slices.SortStableFunc(release.Notes, func(a, b Note) int { return cmp.Compare(a.PR, b.PR) })
	slices.SortStableFunc(release.Omitted, func(a, b Omission) int { return cmp.Compare(a.PR, b.PR) })
	return release
}
