package changelog

import "fmt"

// Note is one entry of a changelog.
type Note struct {
	// PR is zero for a note from a commit of no pull request.
	PR int `json:"pr"`
	// Text is Markdown as its author or editor wrote it. It is not escaped.
	Text   string `json:"text"`
	Author string `json:"author"`
	// Kind is the one of Kinds that chooses the note's section.
	Kind           string   `json:"kind"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	Areas          []string `json:"areas"`
	ActionRequired bool     `json:"actionRequired"`
	Links          []Link   `json:"links"`
	URL            string   `json:"url,omitempty"`
	Commit         string   `json:"commit,omitempty"`
	// Feature is set for kind "feature", unless an edit says otherwise.
	Feature bool `json:"feature,omitempty"`
	// Developer is set for a note that is meant only for developers.
	Developer bool `json:"developer,omitempty"`
	Edited    bool `json:"edited,omitempty"`
	// Verbatim is set for a text that an editor wants exactly as it is. It is still escaped.
	Verbatim bool `json:"verbatim,omitempty"`
	// BackportOf lists the pull requests that the change first landed in.
	BackportOf []int `json:"backportOf,omitempty"`
	// ShippedIn is an earlier patch release that carried the change.
	ShippedIn string `json:"shippedIn,omitempty"`
	// From is [FromTitles] or [FromFragments], and empty for a block.
	From string `json:"from,omitempty"`
	// Scope is the component that a title or a fragment names.
	Scope string `json:"scope,omitempty"`
	// Issues are those that a fragment names.
	Issues []int `json:"issues,omitempty"`
	// MergedInto is the pull request in whose entry an edit lists this one.
	MergedInto int `json:"mergedInto,omitempty"`
	// SinceEdit is set for a note that became urgent after an edit had replaced or dropped it. It stands beside the edit's text.
	SinceEdit bool `json:"-"`
	// VersionStep is "major", "minor", "patch" or "none" if the kind of its [Fragment] says how the version moves.
	VersionStep string `json:"-"`
	// Labels are all of the pull request's.
	Labels []string `json:"-"`
	// IsReworded is set if an edit gave the text.
	IsReworded bool `json:"-"`
	// Fields are those of its [Fragment].
	Fields  map[string]string `json:"-"`
	Landing Landing           `json:"-"`
}

// Ref names a pull request, or else a commit that belongs to none.
type Ref struct {
	PR     int
	Commit string
}

func newRef(pr int, commit string) Ref {
	if pr != 0 {
		return Ref{PR: pr}
	}
	return Ref{Commit: commit}
}

// Ref returns what the note came from.
func (n Note) Ref() Ref { return newRef(n.PR, n.Commit) }

// String returns "#12", or the start of the commit's ID.
func (r Ref) String() string {
	if r.Commit != "" {
		return fmt.Sprintf("%.7s", r.Commit)
	}
	return fmt.Sprintf("#%d", r.PR)
}

// Link is documentation for a note.
type Link struct {
	Description string `json:"description,omitempty"`
	URL         string `json:"url"`
}
