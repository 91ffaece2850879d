package git

import (
	"fmt"
	"slices"
	"strings"
)

// Commit is one commit of a range.
type Commit struct {
	ID             string
	Parents        []string
	AuthorEmail    string
	CommitterEmail string
	Message        string
}

// Subject returns the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// Log returns all that commit to reaches and commit from does not, parents
// before children. An empty from excludes nothing.
func (r *Repo) Log(from, to string) ([]Commit, error) {
	args := []string{"rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", "--format=%P%x00%ae%x00%ce%x00%B%x00", to}
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.run(append(args, "--")...)
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for fields := range slices.Chunk(strings.Split(out, "\x00"), 4) {
		if ids := strings.Fields(fields[0]); len(fields) == 4 && len(ids) >= 2 { // "commit", the ID, the parents
			commits = append(commits, Commit{ID: ids[1], Parents: ids[2:], AuthorEmail: fields[1], CommitterEmail: fields[2], Message: fields[3]})
		}
	}
	if commits, err = r.dropReachable(commits, from); err != nil {
		return nil, err
	}
	return commits, r.checkUncut(commits)
}

// dropReachable corrects rev-list, which stops marking the ancestors of from
// once their dates look old enough, and so can list one when clocks were wrong.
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

// checkUncut refuses a range in which a shallow clone hides a commit's parents.
func (r *Repo) checkUncut(commits []Commit) error {
	for _, commit := range commits {
		if len(commit.Parents) > 0 {
			continue
		}
		parents, err := r.RecordedParents(commit.ID)
		if err != nil {
			return err
		}
		if len(parents) > 0 && r.IsShallow() {
			return fmt.Errorf("this shallow clone cuts the range off at %.12s; %s", commit.ID, ShallowAdvice)
		}
	}
	return nil
}

// RecordedParents returns the parents that a commit names, even those that a
// shallow clone does not hold.
func (r *Repo) RecordedParents(commit string) ([]string, error) {
	_, object, err := r.object(commit)
	header, _, _ := strings.Cut(string(object), "\n\n")
	var parents []string
	for line := range strings.SplitSeq(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, parent)
		}
	}
	return parents, err
}

// Touching returns the IDs of the commits that differ from their first parent
// below one of the included paths (anywhere, if none) and outside the excluded.
func (r *Repo) Touching(commits []Commit, include, exclude []string) (map[string]bool, error) {
	var input strings.Builder
	for _, commit := range commits {
		fmt.Fprintln(&input, strings.Join(append([]string{commit.ID}, commit.Parents[:min(1, len(commit.Parents))]...), " "))
	}
	args := []string{"diff-tree", "--stdin", "-r", "--root", "--no-renames", "--no-patch", "--"}
	for _, path := range include {
		args = append(args, ":(top)"+strings.TrimPrefix(path+"/", "./"))
		if path != "." {
			args = append(args, ":(top)"+path)
		}
	}
	for _, path := range exclude {
		args = append(args, ":(top,exclude)"+path)
	}
	out, err := r.pipe(input.String(), args...)
	touching := map[string]bool{}
	for id := range strings.FieldsSeq(out) {
		touching[id] = true
	}
	return touching, err
}
