package github

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"github.com/gatelog/gatelog/changelog"
)

// cache is one file for each repository, of lines "CHECKSUM KEY JSON". Runs
// append to it, and the last line for a key wins. Each line is true by itself,
// so a kill, a damaged line or a second run can cost a refetch and no more.
type cache struct {
	// path is empty once the file has proved unwritable.
	path   string
	lines  map[string][]byte
	waste  int
	notify func(string)
}

// cached is what is known of one number or commit.
type cached struct {
	// Pull is nil for a commit, and for a number that is no pull request.
	Pull *changelog.PullRequest `json:",omitempty"`
	// Current is the time, by GitHub's clock, up to which Pull has every change.
	Current time.Time `json:",omitzero"`
	// Numbers are the pull requests of a commit.
	Numbers []int `json:",omitempty"`
}

func (c *Client) openCache(dir string) *cache {
	store := &cache{lines: map[string][]byte{}, notify: c.notify}
	if dir == "" {
		return store
	}
	repo := strings.ToLower(c.owner + "_" + c.name)
	identity := sha256.Sum256([]byte(c.transport.api.String() + strings.ToLower(c.owner+"/"+c.name)))
	store.path = filepath.Join(dir, "v1", fmt.Sprintf("%s_%x", repo, identity[:6]))
	content, _ := os.ReadFile(store.path) // unreadable is empty
	for line := range bytes.Lines(content) {
		sum, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		if key, _, _ := bytes.Cut(rest, []byte(" ")); string(sum) == checksum(rest) {
			store.set(string(key), rest)
		} else if len(sum) > 0 {
			store.waste++
		}
	}
	return store
}

func checksum(text []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text)) }

func (c *cache) set(key string, line []byte) {
	if c.lines[key] != nil {
		c.waste++
	}
	c.lines[key] = line
}

func (c *cache) get(key string) (record cached, ok bool) {
	_, value, _ := bytes.Cut(c.lines[key], []byte(" "))
	err := json.Unmarshal(value, &record)
	return record, err == nil
}

func (c *cache) put(records map[string]cached) {
	if len(records) == 0 {
		return
	}
	keys := slices.Sorted(maps.Keys(records))
	for _, key := range keys {
		value, _ := json.Marshal(records[key]) // strings, numbers and a time
		c.set(key, slices.Concat([]byte(key+" "), value))
	}
	if c.path == "" {
		return
	}
	if err := c.save(keys); err != nil {
		c.notify(fmt.Sprintf("going on without a cache: %v", err))
		c.path = ""
	}
}

func (c *cache) save(keys []string) error {
	if err := os.MkdirAll(filepath.Dir(c.path), 0o700); err != nil {
		return err
	}
	if c.waste > len(c.lines) {
		c.waste = 0
		return atomic.WriteFile(c.path, bytes.NewReader(c.encode(slices.Sorted(maps.Keys(c.lines)))))
	}
	file, err := os.OpenFile(c.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(c.encode(keys))
	return errors.Join(err, file.Close())
}

func (c *cache) encode(keys []string) []byte {
	out := []byte("\n") // ends a line that a killed run left half written
	for _, key := range keys {
		out = fmt.Appendf(out, "%s %s\n", checksum(c.lines[key]), c.lines[key])
	}
	return out
}
