package cli

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// editNote opens a note in the user's editor, and saves what changed as a map.
// Until that has worked, the typed text stays in a draft that the next edit reopens.
func (p *project) editNote(team teamFiles, pr changelog.PullRequest, notes []changelog.Note) error {
	form := maps.NewForm(pr.Number, notes)
	blank, err := form.Text()
	if err != nil {
		return err
	}
	draft := draftPath(team.dir, pr.Number)
	if _, err := os.Stat(draft); err == nil {
		p.say("reopening your unsaved edit of #%d", pr.Number)
	} else if err := textfile.Write(draft, blank); err != nil {
		return err
	}
	err = p.runEditor(draft)
	typed, readErr := textfile.Read(draft)
	if err = cmp.Or(err, readErr); err == nil {
		var fields maps.Fields
		if fields, err = form.Changes(draft, typed); err == nil && (fields != maps.Fields{} || team.hasMap(pr.Number)) {
			err = p.saveMap(team, pr, fields) // with no change, this records that the map was checked
		} else if err == nil {
			p.say("nothing changed")
		}
	}
	if err != nil && !slices.Equal(typed, blank) {
		return fmt.Errorf("%w\nWhat you typed is kept in %s; edit #%d again to go on with it", err, draft, pr.Number)
	}
	return cmp.Or(err, os.Remove(draft))
}

func (t teamFiles) hasMap(pr int) bool {
	return slices.ContainsFunc(t.maps, func(m maps.Map) bool { return m.PR == pr })
}

// draftPath lies outside the maps folder, where a broken draft would stop every render.
func draftPath(mapsDir string, pr int) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = os.TempDir()
	}
	absolute, _ := filepath.Abs(mapsDir) // it only tells projects apart
	return filepath.Join(dir, "gatelog", "drafts", fmt.Sprintf("%.6x-pr-%d.yaml", sha256.Sum256([]byte(absolute)), pr))
}

func (a *app) runEditor(file string) error {
	editor := strings.TrimSpace(cmp.Or(a.getenv("VISUAL"), a.getenv("EDITOR")))
	// The setting is a shell command, as it is for git. The file's name is not part of it.
	cmd := exec.Command("sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "gatelog", file)
	if runtime.GOOS == "windows" {
		words := strings.Fields(cmp.Or(editor, "notepad"))
		cmd = exec.Command(words[0], append(words[1:], file)...)
	}
	cmd.Stdout, cmd.Stderr = a.stdout, a.stderr
	if terminal, ok := a.stdin.(*os.File); ok {
		cmd.Stdin = terminal
	}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor failed (%w); check $VISUAL and $EDITOR", err)
	}
	return nil
}
