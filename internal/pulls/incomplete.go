package pulls

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ErrIncomplete is what an IncompleteError is, to errors.Is.
var ErrIncomplete = errors.New("could not be read")

// IncompleteError names the pull requests and commits of a range that could not be read.
type IncompleteError []unread

type unread struct {
	// pr is zero for a commit whose pull request could not be looked up.
	pr     int
	commit string
	cause  error
}

func (u unread) String() string {
	if u.pr == 0 {
		return fmt.Sprintf("commit %.12s", u.commit)
	}
	return fmt.Sprintf("#%d", u.pr)
}

// mostListed keeps a message short when a whole range has failed.
const mostListed = 10

func (e IncompleteError) Error() string {
	byCause := map[string][]string{}
	for _, u := range e {
		byCause[u.cause.Error()] = append(byCause[u.cause.Error()], u.String())
	}
	causes := slices.Sorted(maps.Keys(byCause))
	lines := []string{fmt.Sprintf("%d of the range's pull requests %v:", len(e), ErrIncomplete)}
	for _, cause := range causes[:min(len(causes), mostListed)] {
		lines = append(lines, fmt.Sprintf("  %s: %s", firstFew(byCause[cause]), cause))
	}
	return strings.Join(lines, "\n")
}

func (e IncompleteError) Unwrap() []error {
	errs := []error{ErrIncomplete}
	for _, u := range e {
		errs = append(errs, u.cause)
	}
	return errs
}

func firstFew(items []string) string {
	if len(items) <= mostListed {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:mostListed], ", "), len(items)-mostListed)
}
