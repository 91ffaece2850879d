package prfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

const (
	schemaVersion = 1
	maxFileSize   = 1 << 30
)

// File is the pull requests of one file.
type File struct {
	byNumber map[int]changelog.PullRequest
	byCommit map[string][]int
}

// Read takes JSON Lines, an array, or several arrays in a row, as paging leaves them.
func Read(name string, r io.Reader) (*File, error) {
	f := &File{byNumber: map[int]changelog.PullRequest{}, byCommit: map[string][]int{}}
	in := &meter{r: textfile.NewReader(r)}
	decoder := json.NewDecoder(in)
	for inArray := false; ; {
		more, start := decoder.More(), decoder.InputOffset()
		var next [1]byte
		_, _ = decoder.Buffered().Read(next[:]) // at the end it stays zero, and Token reports why
		var err error
		if !more || !inArray && next[0] == '[' {
			_, err = decoder.Token()
			if errors.Is(err, io.EOF) && !inArray {
				return f, nil
			}
			inArray = !inArray
		} else {
			if next[0] == ',' {
				start += leadingSpace(decoder.Buffered())
			}
			err = f.decodeOne(decoder)
			in.consumed = decoder.InputOffset()
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, in.line(start), explain(err))
		}
	}
}

// leadingSpace measures the comma and the blanks before an item of an array.
func leadingSpace(buffered io.Reader) int64 {
	var ahead [256]byte
	n, _ := buffered.Read(ahead[:]) // a short read only makes the line number early
	return int64(n - len(bytes.TrimLeft(ahead[:n], ", \t\r\n")))
}

func (f *File) decodeOne(decoder *json.Decoder) error {
	var record Record
	if err := decoder.Decode(&record); err != nil {
		return err
	}
	switch {
	case record.SchemaVersion > schemaVersion:
		return fmt.Errorf("schemaVersion is %d, and this gatelog reads %d; upgrade gatelog", record.SchemaVersion, schemaVersion)
	case record.Number <= 0:
		return errors.New(`the pull request has no "number"; with gh, add it to --json`)
	case !record.Body.given:
		return fmt.Errorf(`#%d has no "body" text, so its note would be lost; with gh, add it to --json`, record.Number)
	}
	pr := record.PullRequest()
	if len(pr.Body) > body.MaxSize {
		return fmt.Errorf("the body of #%d is over the limit of %d MiB; shorten it", pr.Number, body.MaxSize>>20)
	}
	f.byNumber[pr.Number] = pr // a later record is a newer one
	for _, commit := range append(record.LandedCommits, pr.MergeCommit) {
		if commit != "" && !slices.Contains(f.byCommit[commit], pr.Number) {
			f.byCommit[commit] = append(f.byCommit[commit], pr.Number)
		}
	}
	return nil
}

func explain(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%q cannot be a JSON %s; give it as the REST API or `gh pr list --json` does", mismatch.Field, mismatch.Value)
	} else if _, syntax := errors.AsType[*json.SyntaxError](err); ok || syntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("this is not a pull request in JSON (%w); the file must be JSON Lines or an array", err)
	}
	return err
}

// meter notes where lines end, and bounds both the file and any one record.
type meter struct {
	r              io.Reader
	read, consumed int64
	lineEnds       []int64
}

func (m *meter) Read(p []byte) (int, error) {
	if m.read > maxFileSize || m.read-m.consumed > textfile.MaxSize {
		return 0, fmt.Errorf("over the limit of %d MiB a pull request or %d MiB a file; check that it is the right file", textfile.MaxSize>>20, maxFileSize>>20)
	}
	n, err := m.r.Read(p)
	for line := range bytes.Lines(p[:n]) {
		if m.read += int64(len(line)); line[len(line)-1] == '\n' && len(m.lineEnds) < 1<<22 {
			m.lineEnds = append(m.lineEnds, m.read)
		}
	}
	return n, err
}

func (m *meter) line(offset int64) int {
	before, _ := slices.BinarySearch(m.lineEnds, offset+1)
	return before + 1
}

// ByNumber returns those of the numbers that the file holds. Nothing fails.
func (f *File) ByNumber(_ context.Context, numbers []int) (map[int]changelog.PullRequest, map[int]error, error) {
	found := map[int]changelog.PullRequest{}
	for _, number := range numbers {
		if pr, ok := f.byNumber[number]; ok {
			found[number] = pr
		}
	}
	return found, nil, nil
}

// ByCommit returns the pull requests that landed as each commit. Nothing fails.
func (f *File) ByCommit(_ context.Context, commits []string) (map[string][]changelog.PullRequest, map[string]error, error) {
	found := map[string][]changelog.PullRequest{}
	for _, commit := range commits {
		for _, number := range f.byCommit[commit] {
			found[commit] = append(found[commit], f.byNumber[number])
		}
	}
	return found, nil, nil
}

// Marshal returns pull requests as JSON Lines that Read takes. landed gives,
// by number, commits that a pull request is known by besides its merge commit.
func Marshal(pulls []changelog.PullRequest, landed map[int][]string) ([]byte, error) {
	var out bytes.Buffer
	for _, pr := range pulls {
		indented, err := inert.JSON(newRecord(pr, landed[pr.Number]))
		if err != nil {
			return nil, err
		}
		if err := json.Compact(&out, indented); err != nil {
			return nil, err
		}
		out.WriteByte('\n')
	}
	return out.Bytes(), nil
}
