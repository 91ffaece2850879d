package textfile

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

func TestWalkFollowsEachLinkOnce(t *testing.T) {
	files := fstest.MapFS{
		"maps/a":         {},
		"maps/again":     link("own"),
		"maps/broken":    link("nowhere"),
		"maps/file":      link("../other/c"),
		"maps/loop":      link("."),
		"maps/own/b":     {},
		"maps/team":      link("../other"),
		"other/c":        {},
		"other/back":     link("../maps"),
		"unreachable/no": {},
	}
	var seen []string
	err := Walk(files, "maps", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, ErrBrokenLink):
			seen = append(seen, "!"+name)
		case err != nil:
			return err
		case !entry.IsDir():
			seen = append(seen, name)
		}
		return nil
	})
	const want = "maps/a !maps/broken maps/file maps/own/b maps/team/c"
	if got := strings.Join(seen, " "); err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestABrokenLinkIsNotAMissingFile(t *testing.T) {
	files := fstest.MapFS{"config": link("gone"), "folder": link("gone"), "whole": link("real"), "real/a": {}}
	for name, want := range map[string]error{
		"config":   ErrBrokenLink,
		"folder/a": ErrBrokenLink,
		"whole/b":  fs.ErrNotExist,
		"absent":   fs.ErrNotExist,
	} {
		_, err := ReadFS(files, name)
		if !errors.Is(err, want) || errors.Is(err, ErrBrokenLink) == errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}
