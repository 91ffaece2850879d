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

	// These are the names of the REST API and of events.
	User        *account        `json:"user,omitempty"`
	HTMLURL     string          `json:"html_url,omitempty"`
	Merged      *bool           `json:"merged,omitempty"`
	MergedAt    json.RawMessage `json:"merged_at,omitempty"`
	MergeCommit string          `json:"merge_commit_sha,omitempty"`
	Head        Branch          `json:"head,omitzero"`
	Base        Branch          `json:"base,omitzero"`

	// These are the names of gh.
	Author        *account `json:"author,omitempty"`
	URL           string   `json:"url,omitempty"`
	HeadRefName   string   `json:"headRefName,omitempty"`
	BaseRefName   string   `json:"baseRefName,omitempty"`
	GHMergeCommit *struct {
		OID string `json:"oid"`
	} `json:"mergeCommit,omitempty"`

	// LandedCommits is gatelog's own field. It keeps the other commits of a rebase
	// merge, which cannot be traced to the pull request without asking GitHub.
	LandedCommits []string `json:"landed_commits,omitempty"`
}

// Branch is one end of a pull request.
type Branch struct {
	Ref   string `json:"ref,omitempty"`
	SHA   string `json:"sha,omitempty"`
	Label string `json:"label,omitempty"`
}

// description tells a null body from a missing one. The first is an empty
// description, while the second was left out of the file and may have held a note.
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
	type fields label // a type without this method, so that decoding does not recurse
	return json.Unmarshal(data, (*fields)(l))
}

type account struct {
	Login string `json:"login"`
}

// PullRequest returns what the record says.
func (r Record) PullRequest() changelog.PullRequest {
	_, labelBranch, _ := strings.Cut(r.Head.Label, ":") // the label is "owner:branch"
	pr := changelog.PullRequest{
		Number:      r.Number,
		Title:       r.Title,
		Body:        r.Body.text,
		Author:      r.login(),
		URL:         r.HTMLURL,
		Branch:      cmp.Or(r.Head.Ref, r.HeadRefName, labelBranch),
		BaseBranch:  cmp.Or(r.Base.Ref, r.BaseRefName),
		MergeCommit: r.MergeCommit,
		Unmerged:    r.isUnmerged(),
	}
	// "url" is the web page in the output of gh, but the API's own address in REST.
	if pr.URL == "" && strings.Contains(r.URL, "/pull/") {
		pr.URL = r.URL
	}
	if r.GHMergeCommit != nil {
		pr.MergeCommit = r.GHMergeCommit.OID
	}
	if pr.Unmerged {
		pr.MergeCommit = "" // before the merge, this is the commit of a trial merge
	}
	for _, label := range r.Labels {
		pr.Labels = append(pr.Labels, label.Name)
	}
	slices.Sort(pr.Labels)
	return pr
}

// login returns the author as the REST API spells it.
func (r Record) login() string {
	author := cmp.Or(r.User, r.Author)
	if r.User != nil && r.User.Login == "" {
		return "" // it was saved from a commit that names no login
	}
	if author == nil || author.Login == "" || author.Login == "app/" {
		return "ghost" // a deleted account, which gh gives as an app with no name
	}
	if app, ok := strings.CutPrefix(author.Login, "app/"); ok {
		return app + "[bot]"
	}
	return author.Login
}

func newRecord(pr changelog.PullRequest, landed []string) Record {
	r := Record{
		SchemaVersion: schemaVersion,
		Number:        pr.Number,
		Title:         pr.Title,
		Body:          description{text: pr.Body},
		Labels:        []label{},
		User:          &account{Login: pr.Author},
		HTMLURL:       pr.URL,
		Merged:        new(!pr.Unmerged),
		MergeCommit:   pr.MergeCommit,
		Head:          Branch{Ref: pr.Branch},
		Base:          Branch{Ref: pr.BaseBranch},
		LandedCommits: landed,
	}
	for _, name := range pr.Labels {
		r.Labels = append(r.Labels, label{Name: name})
	}
	return r
}

// IsMerged reports whether "merged" or "merged_at" says that the pull request has merged.
func (r Record) IsMerged() bool {
	flagged := r.Merged != nil && *r.Merged
	dated := r.MergedAt != nil && string(r.MergedAt) != "null"
	return flagged || dated
}

// isUnmerged reports whether the pull request is known not to have merged. A
// record that does not say is taken to have merged.
func (r Record) isUnmerged() bool {
	if r.IsMerged() {
		return false
	}
	hasMergeFields := r.Merged != nil || r.MergedAt != nil
	// REST says "closed" of a merged pull request too. Only gh says "CLOSED", and never of a merged one.
	return hasMergeFields || strings.EqualFold(r.State, "open") || r.State == "CLOSED"
}
