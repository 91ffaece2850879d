package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// maxLost is how many files git may be unable to read before the clone counts as broken.
const maxLost = 20

var errManyLost = fmt.Errorf("there are over %d Go files that git cannot read; run `git fsck`, and let a partial clone reach its remote", maxLost)

// GoFilter says which Go files a search is for.
type GoFilter struct {
	// SkipsFolder and ReadsFile are given a name with no path.
	SkipsFolder, ReadsFile func(name string) bool
	// Wants is given a file's decoded text, and must not keep it.
	Wants func(text []byte) bool
}

// Search finds Go files by their content, in any number of commits. It reads
// a folder or a file once, however many commits share it.
type Search struct {
	// repo is a twin, so that the search can go on beside other work.
	repo   *Repo
	filter GoFilter
	// ahead is the work that ReadAhead has started, and stop ends it.
	ahead sync.WaitGroup
	stop  context.CancelFunc
	// hits holds, by object, what was found in a folder or a file.
	hits map[string][]hit
	// text holds the file that is being looked at.
	text []byte
}

// hit is something that a search found. Its path starts at an object, and is empty for the object itself.
type hit struct {
	path string
	kind hitKind
}

type hitKind int

const (
	wantedFile hitKind = iota
	lostFile
	symbolicLink
)

// NewSearch returns a search that has read nothing yet. It is closed with the repository.
func (r *Repo) NewSearch(filter GoFilter) *Search {
	s := &Search{repo: r.Twin(), filter: filter, hits: map[string][]hit{}}
	s.repo.ctx, s.stop = context.WithCancel(r.ctx)
	r.searches = append(r.searches, s)
	return s
}

func (s *Search) close() {
	s.stop()
	s.ahead.Wait()
	s.repo.Close()
}

// ReadAhead starts on some commits in the background, so that In has less to do for them.
func (s *Search) ReadAhead(commits, dirs []string) {
	// A partial clone would fetch, which is not to be cut short.
	if s.repo.IsPartial() {
		return
	}
	s.ahead.Wait()
	s.ahead.Go(func() {
		for _, commit := range commits {
			_, _ = s.below(s.repo.Tree(commit), dirs) // In meets the same error, and reports it
		}
	})
}

// In searches below dirs at a commit, or everywhere if there are none. The files are those that
// are wanted, and those that git cannot read. It names each symbolic link, and follows none.
func (s *Search) In(commit string, dirs []string) (files, links []string, err error) {
	s.ahead.Wait()
	// If the fetch fails, the files that the clone has may still be nearly all.
	fetchErr := s.repo.prefetchGo(commit, dirs)
	hits, err := s.below(s.repo.Tree(commit), dirs)
	if err != nil {
		return nil, nil, cmp.Or(fetchErr, err)
	}
	lost := 0
	for _, found := range hits {
		if found.kind == symbolicLink {
			links = append(links, found.path)
			continue
		}
		files = append(files, found.path)
		if found.kind == lostFile {
			lost++
		}
	}
	if lost > maxLost {
		return nil, nil, cmp.Or(fetchErr, errManyLost)
	}
	return files, links, nil
}

func (s *Search) below(t *Tree, dirs []string) ([]hit, error) {
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	var hits []hit
	for _, dir := range dirs {
		folder, err := t.find(dir)
		if errors.Is(err, fs.ErrNotExist) || err == nil && !folder.IsDir() {
			continue
		}
		if err != nil {
			return nil, err
		}
		if err := s.read(folder.id); err != nil {
			return nil, err
		}
		hits = appendBelow(hits, dir, s.hits[folder.id])
	}
	return hits, nil
}

func appendBelow(all []hit, name string, hits []hit) []hit {
	for _, found := range hits {
		found.path = path.Join(name, found.path)
		all = append(all, found)
	}
	return all
}

// read works out the hits of a folder, from those parts of it that are new to the search.
func (s *Search) read(folder string) error {
	listings, files, err := s.listNew(folder)
	if err != nil {
		return err
	}
	if err := s.readFiles(files); err != nil {
		return err
	}
	s.gather(folder, listings)
	return nil
}

// listNew returns the listings of the new folders from one down, and their new files.
// It goes level by level, since git answers many requests much faster than it answers each.
func (s *Search) listNew(top string) (listings map[string][]*entry, files []string, err error) {
	listings = map[string][]*entry{}
	queued := map[string]bool{}
	var folders []string
	enqueue := func(queue *[]string, id string) {
		if _, known := s.hits[id]; !known && !queued[id] {
			queued[id] = true
			*queue = append(*queue, id)
		}
	}
	list := func(id string, listing object, lost error) error {
		children, err := s.repo.parseTree(listing)
		for _, child := range children {
			switch {
			case !s.looksAt(child):
			case child.IsDir():
				enqueue(&folders, child.id)
			default:
				enqueue(&files, child.id)
			}
		}
		listings[id] = children
		return cmp.Or(lost, err)
	}
	enqueue(&folders, top)
	for len(folders) > 0 {
		level := folders
		folders = nil
		if err := s.repo.eachObject(level, list); err != nil {
			return nil, nil, err
		}
	}
	return listings, files, nil
}

func (s *Search) looksAt(e *entry) bool {
	if e.IsDir() {
		return !s.filter.SkipsFolder(e.name)
	}
	return e.mode != fs.ModeSymlink && s.filter.ReadsFile(e.name)
}

func (s *Search) readFiles(files []string) error {
	lostCount := 0
	return s.repo.eachObject(files, func(id string, blob object, lost error) error {
		switch {
		case lost != nil:
			lostCount++
			s.hits[id] = []hit{{kind: lostFile}}
		case s.wants(blob.content):
			s.hits[id] = []hit{{kind: wantedFile}}
		default:
			s.hits[id] = nil
		}
		// A partial clone tries its remote for each, so there is no going on to the end.
		if lostCount > maxLost {
			return errManyLost
		}
		return nil
	})
}

func (s *Search) wants(content []byte) bool {
	// A file over the limit is never parsed, so it is not worth a second copy.
	if len(content) > textfile.MaxSize {
		return s.filter.Wants(content)
	}
	s.text = textfile.AppendDecoded(s.text[:0], content)
	return s.filter.Wants(s.text)
}

// gather returns the hits of a folder or a file, once all files have been read.
func (s *Search) gather(id string, listings map[string][]*entry) []hit {
	if hits, known := s.hits[id]; known {
		return hits
	}
	var hits []hit
	for _, child := range listings[id] {
		switch {
		case child.mode == fs.ModeSymlink:
			hits = append(hits, hit{path: child.name, kind: symbolicLink})
		case s.looksAt(child):
			hits = appendBelow(hits, child.name, s.gather(child.id, listings))
		}
	}
	s.hits[id] = hits
	return hits
}
