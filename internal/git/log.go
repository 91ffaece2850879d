package git

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Commit is one commit of a range.
type Commit struct {
	ID             string
	Parents        []string
	AuthorEmail    string
	CommitterEmail string
	// Time is when it was committed.
	Time    time.Time
	Message string
}

// Subject returns the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// logFormat is what parseLog reads.
const logFormat = "%P%x00%ae%x00%ce%x00%ct%x00%B%x00"

// Log returns the commits of from..to, parents before children. An empty from
// excludes nothing.
func (r *Repo) Log(from, to string) ([]Commit, error) {
	args := []string{"rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format=" + logFormat, to}
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.run(append(args, "--")...)
	if err != nil {
		return nil, err
	}
	commits, err := r.dropReachable(parseLog(out), from)
	if err != nil {
		return nil, err
	}
	if err := r.checkUncut(commits); err != nil {
		return nil, err
	}
	return commits, r.checkStartUncut(commits, from, to)
}

// parseLog reads five fields for each commit, each ended by a zero byte:
// "commit ID" with the parents, the two addresses, the time, and the message.
func parseLog(out string) []Commit {
	var commits []Commit
	for fields := range slices.Chunk(strings.Split(out, "\x00"), 5) {
		header := strings.Fields(fields[0])
		if len(fields) < 5 || len(header) < 2 {
			continue // what follows the last zero byte
		}
		seconds, _ := strconv.ParseInt(fields[3], 10, 64) // a broken date counts as the oldest
		commits = append(commits, Commit{
			ID:             header[1],
			Parents:        header[2:],
			AuthorEmail:    fields[1],
			CommitterEmail: fields[2],
			Time:           time.Unix(seconds, 0).UTC(),
			Message:        fields[4],
		})
	}
	return commits
}

// dropReachable removes the ancestors of from. rev-list stops following those once
// their dates look old enough, so it can list some if a committer's clock was wrong.
func (r *Repo) dropReachable(commits []Commit, from string) ([]Commit, error) {
	if from == "" || len(commits) == 0 {
		return commits, nil
	}
	out, err := r.run("rev-list", from, "--")
	if err != nil {
		return nil, err
	}
	reachable := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		reachable[id] = true
	}
	return slices.DeleteFunc(commits, func(c Commit) bool { return reachable[c.ID] }), nil
}

// RecordedParents returns the parents that a commit names, even those that a
// shallow clone does not hold.
func (r *Repo) RecordedParents(commit string) ([]string, error) {
	_, object, err := r.object(commit)
	if err != nil {
		return nil, err
	}
	header, _, _ := strings.Cut(string(object), "\n\n")
	var parents []string
	for line := range strings.SplitSeq(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, parent)
		}
	}
	return parents, nil
}

// Touching returns the IDs of the commits that differ from their first parent
// below one of the included paths (anywhere, if none) and outside the excluded.
func (r *Repo) Touching(commits []Commit, include, exclude []string) (map[string]bool, error) {
	var input strings.Builder
	for _, commit := range commits {
		// Given only the first parent, diff-tree compares a merge with that one alone.
		input.WriteString(commit.ID)
		if len(commit.Parents) > 0 {
			input.WriteString(" " + commit.Parents[0])
		}
		input.WriteString("\n")
	}
	args := []string{"diff-tree", "--stdin", "-r", "--root", "--no-renames", "--no-patch", "--"}
	out, err := r.pipe(input.String(), append(args, filterPathspec(include, exclude)...)...)
	if err != nil {
		return nil, err
	}
	touching := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		touching[id] = true
	}
	return touching, nil
}

// filterPathspec names each included path both as a folder and as a file, since it may be either.
func filterPathspec(include, exclude []string) []string {
	var pathspec []string
	for _, path := range include {
		pathspec = append(pathspec, ":(top)"+strings.TrimPrefix(path+"/", "./"))
		if path != "." {
			pathspec = append(pathspec, ":(top)"+path)
		}
	}
	for _, path := range exclude {
		pathspec = append(pathspec, ":(top,exclude)"+path)
	}
	return pathspec
}
