package compat

import (
	"fmt"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions"
)

// Ref finds a revision as release-notes would in its own fresh clone, where
// branches are those of the remote.
func Ref(repo *git.Repo, name string) string {
	if _, err := repo.Resolve(name); err != nil {
		if _, err := repo.Resolve(repo.Remote() + "/" + name); err == nil {
			return repo.Remote() + "/" + name
		}
	}
	return name
}

// Discover returns the range that a --discover mode means on a branch.
func Discover(repo *git.Repo, mode, branch, tagPrefix string) (from, to string, err error) {
	to = Ref(repo, branch)
	head, err := repo.Resolve(to)
	if err != nil {
		return "", "", err
	}
	timeline, err := versions.Load(repo, tagPrefix, head)
	if err != nil {
		return "", "", err
	}
	minors := timeline.Minors()
	latest, found := timeline.Latest(branch)
	switch {
	case mode == "mergebase-to-latest" && len(minors) > 0:
		return minors[len(minors)-1].Name, to, nil
	case mode == "minor-to-minor" && len(minors) > 1:
		return minors[len(minors)-2].Name, minors[len(minors)-1].Name, nil
	case mode == "patch-to-latest" && found:
		return latest.Name, to, nil
	case mode == "patch-to-patch" && found && latest.Version.Patch() > 0:
		if previous, ok := timeline.Previous(latest.Version); ok {
			return previous.Name, latest.Name, nil
		}
	}
	return "", "", fmt.Errorf("the tags give no range for --discover %s on %s; run `git fetch --tags`, or pass --start-rev and --end-rev", mode, branch)
}
