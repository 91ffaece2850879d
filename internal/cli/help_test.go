package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestHelpListsEveryFlagOnce(t *testing.T) {
	s := newShell(t)
	for _, cmd := range allCommands() {
		help := s.run("gatelog", append(strings.Fields(cmd.CommandPath())[1:], "--help")...)
		check := func(flag *pflag.Flag) {
			listing := regexp.MustCompile(`(?m)^  (?:-\w,|   ) --` + flag.Name + ` `)
			want := 1
			if flag.Hidden {
				want = 0
			}
			if got := len(listing.FindAllString(help, -1)); got != want {
				t.Errorf("the help of %s lists --%s %d times", cmd.CommandPath(), flag.Name, got)
			}
		}
		cmd.LocalFlags().VisitAll(check)
		cmd.InheritedFlags().VisitAll(check)
	}
}

func TestLongHelpIsGrouped(t *testing.T) {
	s := newShell(t)
	help := s.run("gatelog", "changelog", "--help")
	expect(t, help, `Which release:\n +--release .*\n.*\n +--all `, `Where the result goes:\n +-o, --output `)
	if strings.Contains(help, "\nFlags:") {
		t.Errorf("a flag of changelog has no group:\n%s", help)
	}
	// Here --all means something else, and a short list needs no groups.
	expect(t, s.run("gatelog", "gates", "lint", "--help"), `\nFlags:\n +--all `)
	expect(t, s.run("gatelog", "gates", "list", "--help"), `\nFlags:\n +--at .*\n +--format `)
}
