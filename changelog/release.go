// Package changelog turns merged pull requests into a [Release].
//
// It does no I/O. The caller supplies the pull requests, and package render
// writes the result out.
package changelog

import (
	"time"

	"github.com/gatelog/gatelog/featuregates"
)

// Input is what [Build] makes notes from.
type Input struct {
	// Merges are in the order in which they landed, each pull request once.
	Merges []Merge
	// Version names the release, if that is known. A title that prepares it is no note.
	Version string
	// Originals are the pull requests outside the release that its backports name.
	Originals []PullRequest
	// Edits apply in order.
	Edits []Edit
	// Shipped gives, for a pull request, the patch release that already carried it.
	Shipped map[int]string
	// IncludeLabels, if any, keeps only notes with one of them. ExcludeLabels wins over it.
	IncludeLabels, ExcludeLabels []string
}

// Merge is a pull request as it landed. With no number, it is a commit that
// belongs to none, whose subject is the title.
type Merge struct {
	PullRequest
	Commit string
	// Identity is set for a commit of no pull request. It stands for its author, author date and subject, which outlive a rebase.
	Identity string
	// Reverts lists the pull requests whose commits this one's commits revert.
	Reverts []int
	// Filtered leaves it out, because of the files that it changes.
	Filtered bool
	// RevertsCommits lists the commits of no pull request that this one's commits revert.
	RevertsCommits []string
	// Message is that of the commit.
	Message string
	// Time is when the commit was made. AuthorName is that of whoever wrote the change, as git has it.
	Time       time.Time
	AuthorName string
	// Fragments are the notes in the files that it added.
	Fragments []Fragment
	// PickedFrom is the original of a backport that does not name it, as git history shows it.
	PickedFrom []int
	// IsBatch is set if it only brings the changes of others, which are merges of their own. Carries has the numbers of those.
	IsBatch bool
	Carries []int
	// CarriedBy is the pull request that brought this one's change.
	CarriedBy int
	// IsUpkeep is set for a bot's change that keeps to [Titles.SkipBotPaths].
	IsUpkeep bool
}

// BackportOf returns the pull requests that the change first landed in.
func (m Merge) BackportOf() []int {
	if m.PickedFrom != nil {
		return m.PickedFrom
	}
	return m.PullRequest.BackportOf()
}

// Ref returns the pull request, or else the commit.
func (m Merge) Ref() Ref { return newRef(m.Number, m.Commit) }

// Fragment is a note that is kept in a file until the release.
type Fragment struct {
	File string
	// Kind is as the file has it. [Conventions.Categories] give its meaning.
	Text, Kind, Scope string
	// Author is a login that the file's name gives.
	Author    string
	Issues    []int
	Developer bool
	// VersionStep is "major", "minor", "patch" or "none" if the layout's own tool says how its kind moves the version.
	VersionStep string
	// Fields are the values of a YAML file by their keys, however deep those are.
	Fields map[string]string
	// IsForComponent is set if it names the component that is being built.
	IsForComponent bool
	// Withdrawn is set if the file was deleted with no release.
	Withdrawn bool
	// Fault says why the file cannot be read, and Line where.
	Fault string
	Line  int
}

// Contributor is someone whose work landed in a release.
type Contributor struct {
	Login string `json:"login"`
	PRs   []int  `json:"prs"`
	// First is set if git history shows that they had no part in an earlier release.
	First bool `json:"first"`
}

// Release is everything that a changelog says.
type Release struct {
	// Version and Previous are the names of the release and the one before it.
	Version, Previous string
	// Notes are sorted by pull request. Those of commits come last.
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
	// Date is that of the release's last commit.
	Date time.Time
	// Contributors is nil unless they were asked for.
	Contributors []Contributor
	// AuthorNames are those in the commits, with a note or without. They are sorted, and not escaped.
	AuthorNames []string
	// GateVersion is the release's version as its gates count, if that is known: 1.36 for a tag v0.36.0.
	GateVersion featuregates.Version
}

// GateChange is a change to a gate, with the pull requests that made it.
type GateChange struct {
	featuregates.Change
	PRs []int `json:"prs"`
	// Life is all of the gate's entries that are known.
	Life []featuregates.Spec `json:"-"`
	// Absent are the releases that lacked the gate although an entry covers them, as far as is known.
	Absent []featuregates.Span `json:"-"`
	// Description says what the gate does, if its declaration does.
	Description string `json:"-"`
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
	URL           string   `json:"url,omitempty"`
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
	// IsBreaking is set if its title or a footer calls it a breaking change.
	IsBreaking bool
}

// Ref returns the pull request, or else the commit.
func (o Omission) Ref() Ref { return newRef(o.PR, o.Commit) }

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
	ReasonWithdrawn  Reason = "withdrawn"
)
