package git

import (
	"fmt"
	"slices"
	"strings"
)

// Remote returns the remote that holds the project itself: upstream in a fork, or else origin.
func (r *Repo) Remote() string {
	if _, isFork := r.settings()["remote.upstream.url"]; isFork {
		return "upstream"
	}
	return "origin"
}

// Fetch brings a commit from the remote, unless the clone has it. It changes
// no branch. A shallow clone gets that commit alone.
func (r *Repo) Fetch(commit string) (string, error) {
	if !isHash(commit) {
		return "", fmt.Errorf("%q is not a commit", commit)
	}
	return r.fetchAs(commit, commit)
}

// FetchPull is Fetch for the last commit of a pull request.
func (r *Repo) FetchPull(number int) (string, error) {
	ref := fmt.Sprintf("refs/pull/%d/head", number)
	out, err := r.run("ls-remote", r.Remote(), ref)
	if err != nil {
		return "", err
	}
	commit, _, _ := strings.Cut(out, "\t")
	if !isHash(commit) {
		return "", fmt.Errorf("the remote has no %s", ref)
	}
	return r.fetchAs(commit, ref)
}

func (r *Repo) fetchAs(commit, name string) (string, error) {
	// Fetching at depth 1 a commit that is here already would cut off its history.
	if found, err := r.Resolve(commit); err == nil {
		return found, nil
	}
	depth := ""
	if r.IsShallow() {
		depth = "--depth=1"
	}
	if err := r.fetch(depth, name); err != nil {
		return "", err
	}
	return r.Resolve(commit)
}

// fetch takes an option that limits the depth, or none.
func (r *Repo) fetch(depth string, names ...string) error {
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--refmap="}
	if depth != "" {
		args = append(args, depth)
	}
	_, err := r.run(slices.Concat(args, []string{"--end-of-options", r.Remote()}, names)...)
	r.closeObjects() // the object reader may not see the new pack
	r.graph = nil
	r.bulk = bulk{}
	shallow, _ := r.run("rev-parse", "--is-shallow-repository") // the fetch may have reached the first commit
	r.shallow = shallow == "true"
	return err
}

// RemoteTags names the tags of the remote.
func (r *Repo) RemoteTags() ([]string, error) {
	out, err := r.run("ls-remote", "--tags", "--refs", r.Remote())
	if err != nil {
		return nil, err
	}
	var names []string
	for line := range strings.Lines(out) {
		if _, name, ok := strings.Cut(strings.TrimSpace(line), "refs/tags/"); ok {
			names = append(names, name)
		}
	}
	return names, nil
}
