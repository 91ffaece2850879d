package git

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// remoteAddress captures the host, in the first or the second group, and then "owner/name".
	remoteAddress = regexp.MustCompile(`^(?:` +
		`(?:https?|ssh|git)://(?:[^/]*@)?([^/:]+)(?::\d+)?/` + // https://github.com/owner/name
		`|(?:[^/@]+@)?([^/:]{2,}):/?` + // git@github.com:owner/name.git, but not a drive such as C:
		`)([\w.-]+/[\w.-]+?)(?:\.git)?/?$`)
	// credentials matches the "://user:password@" of an address.
	credentials = regexp.MustCompile(`://[^/\s]*@`)
)

func withoutCredentials(text string) string { return credentials.ReplaceAllString(text, "://") }

// Project returns the host and "owner/name" of the upstream remote, or else of
// origin. Both are empty if neither is a hosted repository.
func (r *Repo) Project() (host, name string) {
	for _, remote := range []string{"upstream", "origin"} {
		// The address as written comes first: insteadOf may point it at a mirror.
		asWritten := []string{"config", "--get", "remote." + remote + ".url"}
		asRewritten := []string{"remote", "get-url", remote}
		for _, args := range [][]string{asWritten, asRewritten} {
			address, _ := r.run(args...)
			if match := remoteAddress.FindStringSubmatch(address); match != nil {
				return match[1] + match[2], match[3]
			}
		}
	}
	return "", ""
}

// Remote returns the remote that holds the project itself: upstream in a fork, or else origin.
func (r *Repo) Remote() string {
	if _, err := r.run("config", "--get", "remote.upstream.url"); err == nil {
		return "upstream"
	}
	return "origin"
}

// Fetch brings a commit, or a full ref, from the remote without changing any
// branch, and returns the commit. A shallow clone gets that commit alone.
func (r *Repo) Fetch(what string) (string, error) {
	// With a colon it would be a refspec, which could change a local branch.
	isFullRef := strings.HasPrefix(what, "refs/") && !strings.Contains(what, ":")
	if !isHash(what) && !isFullRef {
		return "", fmt.Errorf("%q is neither a commit nor a full ref", what)
	}
	if isHash(what) {
		if commit, err := r.Resolve(what); err == nil {
			return commit, nil
		}
	}
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--refmap="}
	if r.IsShallow() {
		args = append(args, "--depth=1")
	}
	if _, err := r.run(append(args, "--end-of-options", r.Remote(), what)...); err != nil {
		return "", err
	}
	r.Close() // the object reader may not see the new pack
	return r.Resolve("FETCH_HEAD")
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

// Deepen fetches more of the history of some commits into a shallow clone.
func (r *Repo) Deepen(depth int, commits ...string) error {
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", fmt.Sprint("--depth=", depth), r.Remote()}
	_, err := r.run(append(args, commits...)...)
	r.Close() // the object reader may not see the new pack
	return err
}
