// Package source reads feature gates from Go source, without building it.
package source

import (
	"fmt"
	"io/fs"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/gosource"
)

// Unreadable is a declaration whose meaning the source alone does not give.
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
	for _, p := range set.Problems {
		unreadable = append(unreadable, Unreadable{File: p.Start.Filename, Line: p.Start.Line, Column: p.Start.Column, Message: p.Message})
	}
	return set.Registry(), unreadable, nil
}
