package compat

import (
	"errors"
	"fmt"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Modes are the ways of discovering a range.
func Modes() []string {
	return []string{"mergebase-to-latest", "patch-to-patch", "patch-to-latest", "minor-to-minor"}
}

// ErrNoRange is wrapped in the error for a mode that the tags do not fit.
var ErrNoRange = errors.New("the tags give no range")

// discover returns the range that a mode means on a branch.
func discover(p *project.Project, mode, branch string) (from, to string, err error) {
	head, err := p.Repo.Resolve(branch)
	if err != nil {
		return "", "", err
	}
	timeline, err := p.Versions.Timeline(head)
	if err != nil {
		return "", "", err
	}
	minors := timeline.Minors()
	latest, found := timeline.Latest(branch)
	switch {
	case mode == "mergebase-to-latest" && len(minors) > 0:
		newest := minors[len(minors)-1]
		return newest.Name, nextReleaseBranchOr(branch, p, newest.Line()), nil
	case mode == "minor-to-minor" && len(minors) > 1:
		return minors[len(minors)-2].Name, minors[len(minors)-1].Name, nil
	case mode == "patch-to-latest" && found:
		return latest.Name, branch, nil
	case mode == "patch-to-patch" && found && latest.Version.Patch() > 0:
		if previous, ok := timeline.Previous(latest.Version, false); ok {
			return previous.Name, latest.Name, nil
		}
	}
	return "", "", fmt.Errorf("%w for %s on %s", ErrNoRange, mode, branch)
}

// nextReleaseBranchOr returns the branch of the minor version after a line, if that has been cut, as release-notes does.
func nextReleaseBranchOr(branch string, p *project.Project, line tagname.Line) string {
	next := "release-" + tagname.NewLine(line.Major, line.Minor+1).String()
	if _, err := p.Repo.Resolve(next); err != nil {
		return branch
	}
	return next
}
