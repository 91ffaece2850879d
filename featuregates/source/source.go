// Package source reads feature gates from Go source, without building it.
package source

import (
	"fmt"
	"io/fs"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/gosource"
)

// Unreadable is a declaration that cannot be understood from the source alone, such as
// one whose default is computed at run time.
type Unreadable struct {
	File         string
	Line, Column int
	Message      string
}

func (u Unreadable) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", u.File, u.Line, u.Column, u.Message)
}

// Read returns the gates declared below dirs, sorted by name, and each
// declaration that it could not read. With no dirs it reads all of fsys except
// vendor, testdata and test files. Constants are followed anywhere in fsys, so
// its root should be that of the repository.
func Read(fsys fs.FS, dirs ...string) (featuregates.Registry, []Unreadable, error) {
	for _, dir := range dirs {
		if _, err := fs.Stat(fsys, dir); err != nil {
			return featuregates.Registry{}, nil, err
		}
	}
	set, err := gosource.Read(fsys, dirs)
	if err != nil {
		return featuregates.Registry{}, nil, err
	}
	var unreadable []Unreadable
	for _, problem := range set.Problems {
		unreadable = append(unreadable, Unreadable{
			File:    problem.Start.Filename,
			Line:    problem.Start.Line,
			Column:  problem.Start.Column,
			Message: problem.Message,
		})
	}
	for _, link := range set.BrokenLinks {
		unreadable = append(unreadable, Unreadable{File: link, Line: 1, Column: 1, Message: "the symbolic link cannot be followed within the tree"})
	}
	return set.Registry(), unreadable, nil
}
