// Package actions reads what a GitHub Actions runner provides, and writes what it takes back.
package actions

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/pulls/prfile"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Event is the pull request that a workflow runs for.
type Event struct {
	prfile.Record
	// Queued is set in a merge queue, where Record has only the number, the base and the head commit.
	Queued bool
}

// queueRef matches a branch of the merge queue, such as "refs/heads/gh-readonly-queue/main/pr-12-0a1b2c".
var queueRef = regexp.MustCompile(`/pr-(\d{1,9})-[0-9a-f]+$`)

// ReadEvent reads the payload of pull_request, pull_request_target or merge_group.
func ReadEvent(name, path string) (Event, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return Event{}, err
	}
	var payload struct {
		PullRequest *prfile.Record `json:"pull_request"`
		MergeGroup  struct {
			HeadRef string `json:"head_ref"`
			HeadSHA string `json:"head_sha"`
			BaseRef string `json:"base_ref"`
			BaseSHA string `json:"base_sha"`
		} `json:"merge_group"`
	}
	if err := json.Unmarshal(text, &payload); err != nil {
		return Event{}, fmt.Errorf("%s is not an event: %w", path, err)
	}
	if payload.PullRequest != nil {
		return Event{Record: *payload.PullRequest}, nil
	}
	group := payload.MergeGroup
	match := queueRef.FindStringSubmatch(group.HeadRef)
	if match == nil {
		return Event{}, fmt.Errorf("the %s event names no pull request; run this on pull_request and merge_group, or pass a number", name)
	}
	number, _ := strconv.Atoi(match[1]) // nine digits always fit
	record := prfile.Record{
		Number: number,
		Head:   prfile.Branch{SHA: group.HeadSHA},
		Base:   prfile.Branch{Ref: strings.TrimPrefix(group.BaseRef, "refs/heads/"), SHA: group.BaseSHA},
	}
	return Event{Record: record, Queued: true}, nil
}
