// Package prfile reads and writes pull requests as JSON, in the shapes that
// the REST API, webhook events and `gh pr list --json` give them.
package prfile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// Record is one pull request in either shape.
type Record struct {
	SchemaVersion int         `json:"schemaVersion,omitempty"`
	Number        int         `json:"number"`
	Title         string      `json:"title"`
	Body          description `json:"body"`
	State         string      `json:"state,omitempty"`
	Labels        []label     `json:"labels"`

	User        *account        `json:"user,omitempty"`
	HTMLURL     string          `json:"html_url,omitempty"`
	Merged      *bool           `json:"merged,omitempty"`
	MergedAt    json.RawMessage `json:"merged_at,omitempty"`
	MergeCommit string          `json:"merge_commit_sha,omitempty"`
	Head        Branch          `json:"head,omitzero"`
	Base        Branch          `json:"base,omitzero"`

	Author        *account `json:"author,omitempty"`
	URL           string   `json:"url,omitempty"`
	HeadRefName   string   `json:"headRefName,omitempty"`
	BaseRefName   string   `json:"baseRefName,omitempty"`
	GHMergeCommit *struct {
		OID string `json:"oid"`
	} `json:"mergeCommit,omitempty"`

	// LandedCommits is our own: the other commits of a rebase merge, which only GitHub can trace.
	LandedCommits []string `json:"landed_commits,omitempty"`
}

// Branch is one end of a pull request.
type Branch struct {
	Ref   string `json:"ref,omitempty"`
	SHA   string `json:"sha,omitempty"`
	Label string `json:"label,omitempty"`
}

// description tells a null body, which is empty, from a missing one, which is lost.
type description struct {
	text  string
	given bool
}

func (d *description) UnmarshalJSON(data []byte) error {
	d.given = true
	return json.Unmarshal(data, &d.text)
}

func (d description) MarshalText() ([]byte, error) { return []byte(d.text), nil }

type label struct {
	Name string `json:"name"`
}

// UnmarshalJSON also takes a bare name, as jq filters often leave it.
func (l *label) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.Name)
	}
	type fields label
	return json.Unmarshal(data, (*fields)(l))
}

type account struct {
	Login string `json:"login"`
}

// PullRequest returns what the record says.
func (r Record) PullRequest() changelog.PullRequest {
	_, labelBranch, _ := strings.Cut(r.Head.Label, ":")
	pr := changelog.PullRequest{
		Number: r.Number, Title: r.Title, Body: r.Body.text, Author: "ghost", URL: r.HTMLURL, MergeCommit: r.MergeCommit,
		Branch: cmp.Or(r.Head.Ref, r.HeadRefName, labelBranch), BaseBranch: cmp.Or(r.Base.Ref, r.BaseRefName),
		// Only gh says CLOSED, in capitals, and it says MERGED of the rest.
		Unmerged: !r.IsMerged() && (strings.EqualFold(r.State, "open") || r.State == "CLOSED" || r.MergedAt != nil || r.Merged != nil),
	}
	if who := cmp.Or(r.User, r.Author); who != nil && who.Login != "" {
		pr.Author = who.Login
		if app, ok := strings.CutPrefix(who.Login, "app/"); ok {
			pr.Author = app + "[bot]"
		}
	}
	if pr.URL == "" && strings.Contains(r.URL, "/pull/") {
		pr.URL = r.URL
	}
	if r.GHMergeCommit != nil {
		pr.MergeCommit = r.GHMergeCommit.OID
	}
	if pr.Unmerged {
		pr.MergeCommit = "" // only a test merge
	}
	for _, label := range r.Labels {
		pr.Labels = append(pr.Labels, label.Name)
	}
	slices.Sort(pr.Labels)
	return pr
}

func newRecord(pr changelog.PullRequest, landed []string) Record {
	r := Record{
		SchemaVersion: schemaVersion, Number: pr.Number, Title: pr.Title, Body: description{text: pr.Body}, Labels: []label{},
		User: &account{Login: pr.Author}, HTMLURL: pr.URL, Merged: new(!pr.Unmerged), MergeCommit: pr.MergeCommit,
		Head: Branch{Ref: pr.Branch}, Base: Branch{Ref: pr.BaseBranch}, LandedCommits: landed,
	}
	for _, name := range pr.Labels {
		r.Labels = append(r.Labels, label{Name: name})
	}
	return r
}

// IsMerged reports whether the record says in so many words that it has merged.
func (r Record) IsMerged() bool {
	return r.Merged != nil && *r.Merged || r.MergedAt != nil && string(r.MergedAt) != "null"
}
