//go:build unix

package textfile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func appending(t *testing.T, path, line string) Change {
	t.Helper()
	change, err := Amend(path, func(old []byte) ([]byte, error) { return []byte(string(old) + line), nil })
	must(t, err)
	return change
}

func TestWriteReplacesTheFileAndKeepsItsLinkAndMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("file", []byte("old"), 0o700))
	must(t, os.Link("file", "second-name"))
	must(t, os.Symlink("file", "link"))
	must(t, Write("link", []byte("new")))

	// The second name still has the old bytes, so no write ever touched them.
	if content(t, "second-name") != "old" || content(t, "file") != "new" {
		t.Error("the file was not replaced in one step")
	}
	info, err := os.Stat("file")
	must(t, err)
	if target, _ := os.Readlink("link"); info.Mode().Perm() != 0o700 || target != "file" {
		t.Errorf("got the mode %v and a link to %q", info.Mode(), target)
	}
}

func TestAReplacedFileKeepsItsOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte("old"), 0o640))
	must(t, os.Chown(path, 1234, 5678))
	must(t, Write(path, []byte("new")))
	info, err := os.Stat(path)
	must(t, err)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 {
		t.Errorf("the owner is %d:%d", owner.Uid, owner.Gid)
	}
}

func TestNewFilesAndFoldersFollowTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	for umask, want := range map[int]string{0o077: "drwx------ -rw-------", 0o002: "drwxrwxr-x -rw-rw-r--"} {
		folder := filepath.Join(t.TempDir(), "new")
		syscall.Umask(umask)
		must(t, Write(filepath.Join(folder, "file"), nil))
		folderInfo, folderErr := os.Stat(folder)
		fileInfo, fileErr := os.Stat(filepath.Join(folder, "file"))
		must(t, errors.Join(folderErr, fileErr))
		if got := fmt.Sprint(folderInfo.Mode(), fileInfo.Mode()); got != want {
			t.Errorf("umask %03o: got %s, want %s", umask, got, want)
		}
	}
}

func TestAnAmendedFileKeepsItsEncoding(t *testing.T) {
	for before, want := range map[string]string{
		"a\xff":         "a\xffb",
		"\ufeffa":       "\ufeffab",
		"\xff\xfea\x00": "\xff\xfea\x00b\x00",
		"\xfe\xff\x00a": "\xfe\xff\x00a\x00b",
	} {
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, []byte(before), 0o600))
		_, err := Save(t.Context(), appending(t, path, "b"))
		must(t, err)
		if got := content(t, path); got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}

func TestRunsAtOnceBuildOnEachOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var changes []Change
	for i := range 20 {
		changes = append(changes, appending(t, path, fmt.Sprintln(i)))
	}
	var runs sync.WaitGroup
	for _, change := range changes {
		runs.Go(func() {
			if _, err := Save(t.Context(), change); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if lines := strings.Fields(content(t, path)); len(lines) != len(changes) {
		t.Errorf("the file has only %v", lines)
	}
}

func TestSaveWritesAllFilesOrNone(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("first", []byte("old"), 0o600))
	must(t, os.Symlink("first", "alias"))
	refusing, err := Amend("second", func(old []byte) ([]byte, error) {
		if old != nil {
			return nil, errors.New("somebody wrote it")
		}
		return []byte("new"), nil
	})
	must(t, err)
	must(t, os.WriteFile("second", []byte("theirs"), 0o600))

	for want, other := range map[string]Change{"somebody wrote it": refusing, "two results": appending(t, "alias", "b")} {
		_, err := Save(t.Context(), appending(t, "first", "a"), other)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		entries, _ := os.ReadDir(".")
		if content(t, "first") != "old" || content(t, "second") != "theirs" || len(entries) != 3 {
			t.Errorf("%s: something was written: %v", want, entries)
		}
	}
}

func TestAnInterruptLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var changes []Change
	for _, name := range []string{"a", "b", "c"} {
		change, err := Amend(filepath.Join(dir, name), func(old []byte) ([]byte, error) {
			if old != nil {
				interrupt()
			}
			return []byte("New"), nil
		})
		if err != nil {
			t.Fatal(err)
		}
		changes = append(changes, change)
	}
	// Save works this one out again, which is when the interrupt comes.
	if err := os.WriteFile(filepath.Join(dir, "b"), []byte("Old"), 0o644); err != nil {
		t.Fatal(err)
	}
	written, err := Save(ctx, changes...)
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || written != nil || len(left) != 1 {
		t.Errorf("got %q, %v; the folder has %v", written, err, left)
	}
}
