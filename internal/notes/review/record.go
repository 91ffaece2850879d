// Package review takes the release team through the notes that it has not read.
// It keeps one record for each pull request, so that reviewers' branches merge
// without conflict.
package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Record is a pull request's notes as a reviewer saw them.
type Record struct {
	SchemaVersion int `json:"schemaVersion"`
	PR            int `json:"pr"`
	// Commit is set instead of PR for a commit of no pull request.
	Commit string `json:"commit,omitempty"`
	// Written is what the author wrote, and Published what the edits make of it.
	Written   []Entry `json:"written"`
	Published []Entry `json:"published"`
}

// Entry is the part of a note that a review is about.
type Entry struct {
	Text           string   `json:"text"`
	Scope          string   `json:"scope,omitempty"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	ActionRequired bool     `json:"actionRequired"`
}

// NewRecord takes a pull request's notes from before and after the edits.
func NewRecord(ref changelog.Ref, written, published []changelog.Note) Record {
	entries := func(notes []changelog.Note) []Entry {
		list := []Entry{}
		for _, note := range notes {
			if note.Ref() == ref {
				list = append(list, Entry{Text: note.Text, Scope: note.Scope, Kinds: note.Kinds, SIGs: note.SIGs, ActionRequired: note.ActionRequired})
			}
		}
		return list
	}
	return Record{SchemaVersion: 1, PR: ref.PR, Commit: ref.Commit, Written: entries(written), Published: entries(published)}
}

// Describe returns entries as lines to show or to compare.
func Describe(entries []Entry) string {
	var out strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&out, "%s\nkinds: %s\nsigs: %s\n", entry.Text, strings.Join(entry.Kinds, ", "), strings.Join(entry.SIGs, ", "))
		if entry.Scope != "" {
			fmt.Fprintf(&out, "scope: %s\n", entry.Scope)
		}
		if entry.ActionRequired {
			out.WriteString("action required\n")
		}
	}
	return out.String()
}

// Same reports whether nothing has changed between two records.
func (r Record) Same(other Record) bool {
	return Describe(r.Written) == Describe(other.Written) && Describe(r.Published) == Describe(other.Published)
}

// folder holds the records, within the folder of maps.
const folder = "reviewed"

func name(ref changelog.Ref) string { return filepath.Join(folder, maps.FileStem(ref)+".json") }

// Load returns a pull request's record from the maps folder, or nil if there is none.
func Load(dir string, ref changelog.Ref) (*Record, error) {
	path := filepath.Join(dir, name(ref))
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var r Record
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); resolve the merge, or delete the file to review %s again", path, err, ref)
	}
	if r.SchemaVersion != 1 {
		return nil, fmt.Errorf("%s: schemaVersion is %d, and this gatelog reads 1; upgrade gatelog", path, r.SchemaVersion)
	}
	return &r, nil
}

// Save writes the record into the maps folder.
func (r Record) Save(dir string) error {
	text, err := inert.JSON(r)
	if err != nil {
		return err
	}
	file := name(changelog.Ref{PR: r.PR, Commit: r.Commit})
	if _, err := textfile.Inside(dir, file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return textfile.Write(filepath.Join(dir, file), text)
}
