package versions

import (
	"slices"
	"sync"

	"github.com/gatelog/gatelog/internal/git"
)

// tagList reads a repository's tags, and sorts them, once for all the releases of a run.
type tagList struct {
	all func() ([]git.Tag, error)
	// families is empty if the tags cannot be read.
	families func() []Family
	byPrefix map[string][]line
}

func newTagList(read func() ([]git.Tag, error)) *tagList {
	l := &tagList{all: sync.OnceValues(read), byPrefix: map[string][]line{}}
	l.families = sync.OnceValue(func() []Family {
		tags, _ := l.all()
		return families(tags)
	})
	return l
}

// lines returns a copy of the lines that have a prefix, which the caller may reorder and mark.
func (l *tagList) lines(prefix string) ([]line, error) {
	tags, err := l.all()
	if err != nil {
		return nil, err
	}
	if _, known := l.byPrefix[prefix]; !known {
		l.byPrefix[prefix] = groupLines(tags, prefix)
	}
	var lines []line
	for _, one := range l.byPrefix[prefix] {
		lines = append(lines, slices.Clone(one))
	}
	return lines, nil
}
