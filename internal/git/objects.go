package git

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// object is a file's content, a folder's listing or a commit.
type object struct {
	id, kind string
	content  []byte
}

// objectReader is one long-lived `git cat-file --batch`.
type objectReader struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	// buffer serves for one object after another, where none is kept.
	buffer []byte
	// broken is set once its replies may no longer match the requests.
	broken bool
}

// openObjects returns the repository's reader, and starts one if there is none that works.
func (r *Repo) openObjects() (*objectReader, error) {
	if r.objects != nil && !r.objects.broken {
		return r.objects, nil
	}
	r.closeObjects()
	cmd := r.command("cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	r.objects = &objectReader{cmd: cmd, requests: requests, replies: bufio.NewReaderSize(replies, 64<<10)}
	return r.objects, nil
}

func (r *Repo) closeObjects() {
	if r.objects == nil {
		return
	}
	// It only reads, so how it ends does not matter.
	_ = r.objects.cmd.Process.Kill()
	_ = r.objects.cmd.Wait()
	r.objects = nil
}

// object returns the object that name denotes.
func (r *Repo) object(name string) (object, error) {
	reader, err := r.openObjects()
	if err != nil {
		return object{}, err
	}
	reader.ask(name)
	found, err := reader.next(name, nil, textfile.MaxSize)
	if err != nil {
		return object{}, cmp.Or(r.ctx.Err(), err)
	}
	return found, nil
}

// eachObject reads many objects without waiting for each, and hands them to visit in order, of any size.
// The content is valid only during the call. An object that git cannot read comes with an error.
func (r *Repo) eachObject(names []string, visit func(name string, found object, lost error) error) error {
	for len(names) > 0 {
		reader, err := r.openObjects()
		if err != nil {
			return err
		}
		// git stops taking requests while its replies are not read.
		go reader.ask(names...)
		for len(names) > 0 && !reader.broken {
			found, lost := reader.next(names[0], reader.buffer, math.MaxInt)
			visitErr := visit(names[0], found, lost)
			if err := cmp.Or(r.ctx.Err(), visitErr); err != nil {
				reader.broken = true
				return err
			}
			reader.buffer = found.content
			names = names[1:]
		}
	}
	return nil
}

// ask sends requests. If the process has died, reading the replies shows that.
func (o *objectReader) ask(names ...string) {
	_, _ = io.WriteString(o.requests, strings.Join(names, "\n")+"\n")
}

// next reads the reply for a name, into buffer if that is large enough.
func (o *objectReader) next(name string, buffer []byte, limit int) (object, error) {
	// The header is "ID TYPE SIZE", or else "NAME missing". git dies of an object that it cannot fetch.
	header, err := o.replies.ReadString('\n')
	o.broken = err != nil
	found, size, ok := parseHeader(header)
	if !ok {
		return object{}, fmt.Errorf("%w %s; a partial clone must be able to reach its remote", textfile.ErrLost, name)
	}
	if size > limit {
		o.broken = true
		return object{}, fmt.Errorf("it is %w of %d MiB", textfile.ErrOverLimit, limit>>20)
	}
	content := slices.Grow(buffer[:0], size+1)[:size+1] // a line feed follows the content
	if _, err := io.ReadFull(o.replies, content); err != nil {
		o.broken = true
		return object{}, fmt.Errorf("%w %s to its end; run `git fsck`", textfile.ErrLost, name)
	}
	found.content = content[:size]
	return found, nil
}

func parseHeader(header string) (found object, size int, ok bool) {
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return object{}, 0, false
	}
	size, err := strconv.Atoi(fields[2])
	return object{id: fields[0], kind: fields[1]}, size, err == nil
}
