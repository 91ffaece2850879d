package versions

import (
	"sync"

	"github.com/gatelog/gatelog/internal/git"
)

// tagList reads a repository's tags, and sorts them, once for all the releases of a run.
type tagList struct {
	all func() ([]git.Tag, error)
	// families is empty if the tags cannot be read.
	families func() []Family
	// ordered is what Scheme.ordered has worked out, by prefix.
	ordered map[string]*Timeline
}

func newTagList(read func() ([]git.Tag, error)) *tagList {
	l := &tagList{all: sync.OnceValues(read), ordered: map[string]*Timeline{}}
	l.families = sync.OnceValue(func() []Family {
		tags, _ := l.all()
		return families(tags)
	})
	return l
}
