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
	// MappedName and MappedEmail are the author's as .mailmap gives them.
	MappedName, MappedEmail string
	// Time is when it was committed.
	Time time.Time
	// Authored is when it was first written, which a rebase keeps.
	Authored time.Time
	Message  string
}

// Subject returns the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// logFormat is what parseLog reads.
const (
	logHeader = "%P%x00%an%x00%ae%x00%ce%x00%ct%x00%at%x00%aN%x00%aE%x00"
	logFormat = logHeader + "%B%x00"
)

// Log returns the commits of from..to, parents before children. An empty from
// excludes nothing.
func (r *Repo) Log(from, to string) ([]Commit, error) {
	commits, err := r.listRange(from, to)
	if err != nil {
		return nil, err
	}
	commits, err = r.dropReachable(commits, from)
	if err != nil {
		return nil, err
	}
	if err := r.checkUncut(commits); err != nil {
		return nil, err
	}
	return commits, r.checkStartUncut(commits, from, to)
}

func (r *Repo) listRange(from, to string) ([]Commit, error) {
	if commits, ok := r.logFromBulk(from, to); ok {
		return commits, nil
	}
	args := []string{"rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format=" + logFormat, to}
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.run(append(args, "--")...)
	return parseLog(out), err
}

// Subjects returns all that a commit reaches, with only the subject and the co-authors of each message.
func (r *Repo) Subjects(commit string) ([]Commit, error) {
	out, err := r.run("rev-list", "--encoding=UTF-8", "--format="+logHeader+"%s%n%n%(trailers:key=Co-authored-by)%x00", commit, "--")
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

// parseLog reads nine fields for each commit, each ended by a zero byte:
// "commit ID" with the parents, the author, the two addresses, the two times, the author again, and the message.
func parseLog(out string) []Commit {
	var commits []Commit
	for fields := range slices.Chunk(strings.Split(out, "\x00"), 9) {
		header := strings.Fields(fields[0])
		if len(fields) < 9 || len(header) < 2 {
			continue // what follows the last zero byte
		}
		commits = append(commits, Commit{
			ID:             header[1],
			Parents:        header[2:],
			AuthorName:     fields[1],
			AuthorEmail:    fields[2],
			CommitterEmail: fields[3],
			Time:           parseTime(fields[4]),
			Authored:       parseTime(fields[5]),
			MappedName:     fields[6],
			MappedEmail:    fields[7],
			Message:        fields[8],
		})
	}
	return commits
}

// RecordedParents returns the parents that a commit names, even those that a
// shallow clone does not hold.
func (r *Repo) RecordedParents(commit string) ([]string, error) { return r.headers(commit, "parent") }

// Time returns when a commit was made.
func (r *Repo) Time(commit string) (time.Time, error) {
	committers, err := r.headers(commit, "committer")
	if err != nil {
		return time.Time{}, err
	}
	// The header is "NAME <ADDRESS> SECONDS ZONE".
	committer := strings.Join(committers, "")
	date := strings.TrimSpace(committer[strings.LastIndexByte(committer, '>')+1:])
	seconds, _, _ := strings.Cut(date, " ")
	return parseTime(seconds), nil
}

// parseTime takes a broken date for the oldest.
func parseTime(seconds string) time.Time {
	count, _ := strconv.ParseInt(seconds, 10, 64)
	return time.Unix(count, 0).UTC()
}

// headers returns the values of a commit's header lines with one name.
func (r *Repo) headers(commit, name string) ([]string, error) {
	found, err := r.object(commit)
	if err != nil {
		return nil, err
	}
	header, _, _ := strings.Cut(string(found.content), "\n\n")
	var values []string
	for line := range strings.SplitSeq(header, "\n") {
		if value, ok := strings.CutPrefix(line, name+" "); ok {
			values = append(values, value)
		}
	}
	return values, nil
}
