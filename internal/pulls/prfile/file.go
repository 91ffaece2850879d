package prfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/inert"
)

const schemaVersion = 1

// File is the pull requests of one file.
type File struct {
	byNumber map[int]changelog.PullRequest
	byCommit map[string][]int
}

// add checks a record and stores it. It replaces an earlier record of the same
// pull request, since the later one is the newer.
func (f *File) add(record Record) error {
	switch {
	case record.SchemaVersion > schemaVersion:
		return fmt.Errorf("schemaVersion is %d, and this gatelog reads %d; upgrade gatelog", record.SchemaVersion, schemaVersion)
	case record.Number <= 0:
		return errors.New(`the pull request has no "number"; with gh, add it to --json`)
	case !record.Body.given:
		return fmt.Errorf(`#%d has no "body" text, so its note would be lost; with gh, add it to --json`, record.Number)
	}
	pr := record.PullRequest()
	if len(pr.Body) > body.MaxSize {
		return fmt.Errorf("the body of #%d is over the limit of %d MiB; shorten it", pr.Number, body.MaxSize>>20)
	}
	f.byNumber[pr.Number] = pr
	for _, commit := range append(record.LandedCommits, pr.MergeCommit) {
		if commit != "" && !slices.Contains(f.byCommit[commit], pr.Number) {
			f.byCommit[commit] = append(f.byCommit[commit], pr.Number)
		}
	}
	return nil
}

// ByNumber returns those of the numbers that the file holds. Both errors are always nil.
func (f *File) ByNumber(_ context.Context, numbers []int) (map[int]changelog.PullRequest, map[int]error, error) {
	found := map[int]changelog.PullRequest{}
	for _, number := range numbers {
		if pr, ok := f.byNumber[number]; ok {
			found[number] = pr
		}
	}
	return found, nil, nil
}

// ByCommit returns the pull requests that landed as each commit. Both errors are always nil.
func (f *File) ByCommit(_ context.Context, commits []string) (map[string][]changelog.PullRequest, map[string]error, error) {
	found := map[string][]changelog.PullRequest{}
	for _, commit := range commits {
		for _, number := range f.byCommit[commit] {
			found[commit] = append(found[commit], f.byNumber[number])
		}
	}
	return found, nil, nil
}

// Marshal returns pull requests as JSON Lines that Read takes. landed gives,
// by number, commits that a pull request is known by besides its merge commit.
func Marshal(pulls []changelog.PullRequest, landed map[int][]string) ([]byte, error) {
	var out bytes.Buffer
	for _, pr := range pulls {
		indented, err := inert.JSON(newRecord(pr, landed[pr.Number]))
		if err != nil {
			return nil, err
		}
		if err := json.Compact(&out, indented); err != nil {
			return nil, err
		}
		out.WriteByte('\n')
	}
	return out.Bytes(), nil
}
