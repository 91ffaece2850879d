package git

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// objectReader is one long-lived `git cat-file --batch`.
type objectReader struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (r *Repo) startObjectReader() error {
	cmd := r.command("cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	r.objects = &objectReader{cmd: cmd, requests: requests, replies: bufio.NewReaderSize(replies, 64<<10)}
	return nil
}

func (o *objectReader) close() {
	// It only reads, so how it ends does not matter.
	_ = o.cmd.Process.Kill()
	_ = o.cmd.Wait()
}

// object returns the ID and content of the object that name denotes.
func (r *Repo) object(name string) (id string, content []byte, err error) {
	if r.objects == nil {
		if err := r.startObjectReader(); err != nil {
			return "", nil, err
		}
	}
	id, content, err = r.objects.read(name)
	if err != nil {
		r.Close() // after an error, its replies may no longer match the requests
		return "", nil, cmp.Or(r.ctx.Err(), err)
	}
	return id, content, nil
}

func (o *objectReader) read(name string) (id string, content []byte, err error) {
	if _, err := io.WriteString(o.requests, name+"\n"); err != nil {
		return "", nil, fmt.Errorf("git cat-file: %w", err)
	}
	// The header is "ID TYPE SIZE". It is shorter if the object is missing or the process has died.
	header, _ := o.replies.ReadString('\n')
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return "", nil, fmt.Errorf("%w %s; a partial clone must be able to reach its remote", textfile.ErrLost, name)
	}
	size, err := strconv.Atoi(fields[2])
	if err != nil || size > textfile.MaxSize {
		return "", nil, fmt.Errorf("it is over the limit of %d MiB", textfile.MaxSize>>20)
	}
	content = make([]byte, size+1) // a line feed follows the content
	if _, err := io.ReadFull(o.replies, content); err != nil {
		return "", nil, fmt.Errorf("git cat-file: %w", err)
	}
	return fields[0], content[:size], nil
}
