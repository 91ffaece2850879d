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
// append to it, and the last line for a key wins. No line depends on another,
// so a killed run, a damaged line or two runs at once cost at most a refetch.
type cache struct {
	// path is empty if there is no file, or once it has proved unwritable.
	path string
	// lines holds "KEY JSON" for each key.
	lines map[string][]byte
	// waste counts the lines of the file that are damaged or replaced.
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
	store.path = filepath.Join(dir, "v1", c.cacheName())
	store.load()
	return store
}

// cacheName includes a hash, because two servers may each have a repository of the same name.
func (c *Client) cacheName() string {
	repo := strings.ToLower(c.owner + "_" + c.name)
	identity := sha256.Sum256([]byte(c.transport.api.String() + strings.ToLower(c.owner+"/"+c.name)))
	return fmt.Sprintf("%s_%x", repo, identity[:6])
}

func (c *cache) load() {
	content, _ := os.ReadFile(c.path) // a file that cannot be read is an empty cache
	for line := range bytes.Lines(content) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		sum, rest, _ := bytes.Cut(line, []byte(" "))
		if string(sum) != checksum(rest) {
			c.waste++
			continue
		}
		key, _, _ := bytes.Cut(rest, []byte(" "))
		c.set(string(key), rest)
	}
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

// put stores records. If the file cannot be written, it says so once and keeps them in memory.
func (c *cache) put(records map[string]cached) {
	if len(records) == 0 {
		return
	}
	keys := slices.Sorted(maps.Keys(records))
	for _, key := range keys {
		value, _ := json.Marshal(records[key]) // strings, numbers and a time always encode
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

// save appends the lines of some keys. If most of the file is waste, it rewrites the file instead.
func (c *cache) save(keys []string) error {
	if err := os.MkdirAll(filepath.Dir(c.path), 0o700); err != nil {
		return err
	}
	if c.waste > len(c.lines) {
		c.waste = 0
		allKeys := slices.Sorted(maps.Keys(c.lines))
		return atomic.WriteFile(c.path, bytes.NewReader(c.encode(allKeys)))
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
