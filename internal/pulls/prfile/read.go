package prfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

const (
	maxFileSize = 1 << 30
	// maxLines bounds the memory that goes into naming the line of an error.
	maxLines = 1 << 22
)

// Read takes JSON Lines, an array, or several arrays in a row, as paging leaves them.
func Read(name string, r io.Reader) (*File, error) {
	file := &File{byNumber: map[int]changelog.PullRequest{}, byCommit: map[string][]int{}}
	input := &meter{r: textfile.NewReader(r)}
	records := scanner{input: input, decoder: json.NewDecoder(input)}
	for {
		record, more, err := records.next()
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, records.line(), explain(err))
		}
		if !more {
			return file, nil
		}
		if err := file.add(record); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, records.line(), err)
		}
	}
}

// explain adds advice to an error of the JSON decoder.
func explain(err error) error {
	mismatch, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	if wrongType && mismatch.Field != "" {
		return fmt.Errorf("%q cannot be a JSON %s; give it as the REST API or `gh pr list --json` does",
			mismatch.Field, mismatch.Value)
	}
	_, badSyntax := errors.AsType[*json.SyntaxError](err)
	cutShort := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if wrongType || badSyntax || cutShort {
		return fmt.Errorf("this is not a pull request in JSON (%w); the file must be JSON Lines or an array", err)
	}
	return err
}

// scanner decodes one record at a time, and steps over the brackets of arrays.
type scanner struct {
	input   *meter
	decoder *json.Decoder
	inArray bool
	// start is the offset of the record or bracket that was read last.
	start int64
}

// next returns the next record. At the end of the file, more is false.
func (s *scanner) next() (record Record, more bool, err error) {
	for !s.findRecord() {
		_, err := s.decoder.Token()
		if errors.Is(err, io.EOF) && !s.inArray {
			return Record{}, false, nil
		}
		if err != nil {
			return Record{}, false, err
		}
		s.inArray = !s.inArray // the token was a bracket
	}
	if err := s.decoder.Decode(&record); err != nil {
		return Record{}, false, err
	}
	s.input.consumed = s.decoder.InputOffset()
	return record, true, nil
}

// findRecord moves start to what comes next, and reports whether that is a
// record. Otherwise it is a bracket or the end of the file.
func (s *scanner) findRecord() bool {
	hasValue := s.decoder.More()
	s.start = s.decoder.InputOffset()
	if !hasValue {
		return false
	}
	// A short read only makes the line number of an error too early.
	var buffer [256]byte
	n, _ := s.decoder.Buffered().Read(buffer[:])
	ahead := buffer[:n]
	if bytes.HasPrefix(ahead, []byte(",")) {
		// The record starts after the comma, often on the next line.
		s.start += int64(len(ahead) - len(bytes.TrimLeft(ahead, ", \t\r\n")))
	}
	return s.inArray || !bytes.HasPrefix(ahead, []byte("["))
}

// line returns the line, counted from 1, of what was read last.
func (s *scanner) line() int {
	before, _ := slices.BinarySearch(s.input.lineEnds, s.start+1)
	return before + 1
}

// meter is a reader that notes where lines end, and bounds both the file and any one record.
type meter struct {
	r io.Reader
	// read counts the bytes so far, and consumed those that belong to finished records.
	read, consumed int64
	// lineEnds holds the offset just after each line feed.
	lineEnds []int64
}

func (m *meter) Read(p []byte) (int, error) {
	if m.read > maxFileSize || m.read-m.consumed > textfile.MaxSize {
		return 0, fmt.Errorf("over the limit of %d MiB a pull request or %d MiB a file; check that it is the right file",
			textfile.MaxSize>>20, maxFileSize>>20)
	}
	n, err := m.r.Read(p)
	for line := range bytes.Lines(p[:n]) {
		m.read += int64(len(line))
		if line[len(line)-1] == '\n' && len(m.lineEnds) < maxLines {
			m.lineEnds = append(m.lineEnds, m.read)
		}
	}
	return n, err
}
