package prfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/gatelog/gatelog/changelog"
)

const (
	rest = `{"number": 7, "body": "b", "user": {"login": "x[bot]"}, "labels": [{"name": "z"}, {"name": "a"}], "state": "closed", "merged_at": "2026-01-01T00:00:00Z", "merge_commit_sha": "c", "head": {"ref": "h"}, "url": "https://api/pulls/7"}`
	gh   = `{"number": 7, "body": "b", "author": {"login": "app/x"}, "labels": ["a", "z"], "state": "MERGED", "mergeCommit": {"oid": "c"}, "headRefName": "h"}`
	open = `{"number": 8, "body": null, "user": null, "state": "open", "merge_commit_sha": "test-merge"}`
)

func TestEveryShapeReadsTheSame(t *testing.T) {
	want := map[int]changelog.PullRequest{
		7: {Number: 7, Body: "b", Author: "x[bot]", Labels: []string{"a", "z"}, MergeCommit: "c", Branch: "h"},
		8: {Number: 8, Author: "ghost", Unmerged: true},
	}
	saved, _ := Marshal([]changelog.PullRequest{want[7], want[8]}, nil)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(gh + "\r\n" + open)
	for _, text := range []string{
		rest + "\n\n" + open + "\n",
		"\ufeff [\r\n" + gh + ",\r\n" + open + "]",
		"[" + rest + "][]\n[" + open + "]",
		utf16,
		string(saved),
	} {
		file, err := Read("prs.json", strings.NewReader(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if diff := cmp.Diff(want, file.byNumber); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		rest + "\n\n{\"number\": 9}":            `prs.json:3: #9 has no "body"`,
		"[\n" + rest + ",\n{\"body\": \"\"}\n]": `prs.json:3: the pull request has no "number"`,
		rest + "\n{\"number\": \"9\"}":          `prs.json:2: "number" cannot be a JSON string`,
		rest + "\n{\"number\": 9,":              "prs.json:2: this is not a pull request in JSON",
		"[" + rest:                              "prs.json:1: this is not a pull request in JSON",
		`{"number": 9, "body": "` + strings.Repeat("x", 2<<20) + `"}`: "the body of #9 is over the limit",
	} {
		if _, err := Read("prs.json", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}
