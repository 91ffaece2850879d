package git

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Commit is one commit of a range.
type Commit struct {
	ID             string
	Parents        []string
	AuthorName     string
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
const (
	logHeader = "%P%x00%an%x00%ae%x00%ce%x00%ct%x00"
	logFormat = logHeader + "%B%x00"
)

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

// Subjects returns all that a commit reaches, with only the first line of each message.
func (r *Repo) Subjects(commit string) ([]Commit, error) {
	out, err := r.run("rev-list", "--encoding=UTF-8", "--format="+logHeader+"%s%x00", commit, "--")
	return parseLog(out), err
}

// Show returns one commit.
func (r *Repo) Show(commit string) (Commit, error) {
	out, err := r.run("rev-list", "--max-count=1", "--encoding=UTF-8", "--format="+logFormat, commit, "--")
	if err != nil {
		return Commit{}, err
	}
	return parseLog(out)[0], nil
}

// Back returns the commit that is so many first parents before another, or else the first that the clone has.
func (r *Repo) Back(commit string, steps int) (string, error) {
	out, err := r.run("rev-list", "--first-parent", fmt.Sprint("--max-count=", steps+1), commit, "--")
	return out[strings.LastIndexByte(out, '\n')+1:], err
}

// parseLog reads six fields for each commit, each ended by a zero byte:
// "commit ID" with the parents, the author, the two addresses, the time, and the message.
func parseLog(out string) []Commit {
	var commits []Commit
	for fields := range slices.Chunk(strings.Split(out, "\x00"), 6) {
		header := strings.Fields(fields[0])
		if len(fields) < 6 || len(header) < 2 {
			continue // what follows the last zero byte
		}
		seconds, _ := strconv.ParseInt(fields[4], 10, 64) // a broken date counts as the oldest
		commits = append(commits, Commit{
			ID:             header[1],
			Parents:        header[2:],
			AuthorName:     fields[1],
			AuthorEmail:    fields[2],
			CommitterEmail: fields[3],
			Time:           time.Unix(seconds, 0).UTC(),
			Message:        fields[5],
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
	start, err := r.Resolve(from)
	if err != nil {
		return nil, err
	}
	graph, err := r.Graph(start)
	if err != nil {
		return nil, err
	}
	reachable := graph.Ancestry(start)
	return slices.DeleteFunc(commits, func(c Commit) bool { return reachable.Has(c.ID) }), nil
}

// RecordedParents returns the parents that a commit names, even those that a
// shallow clone does not hold.
func (r *Repo) RecordedParents(commit string) ([]string, error) {
	found, err := r.object(commit)
	if err != nil {
		return nil, err
	}
	header, _, _ := strings.Cut(string(found.content), "\n\n")
	var parents []string
	for line := range strings.SplitSeq(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, parent)
		}
	}
	return parents, nil
}
