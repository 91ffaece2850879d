package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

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
