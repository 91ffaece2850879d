package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// flagGroup is a heading of the help, and its flags in the order in which they are listed.
type flagGroup struct {
	title string
	flags []string
}

// flagGroups serve every command, so that a flag is under the same heading in each.
// One that means something else elsewhere is written after its command's name.
func flagGroups() []flagGroup {
	return []flagGroup{
		{"Which release", []string{"release", "cumulative", "changelog all", "prereleases"}},
		{"What the release holds", []string{"notes-from", "gates", "dependencies", "contributors", "maps", "highlights", "known-issues", "artifacts"}},
		{"What to leave out", []string{"include-label", "exclude-label", "include-path", "exclude-path"}},
		{"How the result looks", []string{"format", "group-by", "links", "template"}},
		{"Where the result goes", []string{"output", "sarif", "write", "replace", "check", "publish", "force"}},
		{"GitHub, and other sources of pull requests", []string{"source", "prs", "repo", "offline", "refresh", "every-commit", "allow-incomplete", "max-wait"}},
		{"Where gates come from", []string{"path", "registry", "ref"}},
	}
}

// groupLongHelp gives grouped help to each command, from one down, that has too many flags for one list.
func (a *app) groupLongHelp(cmd *cobra.Command) {
	const mostInOneList = 12
	count := 0
	cmd.Flags().VisitAll(func(*pflag.Flag) { count++ })
	if count > mostInOneList && !cmd.HasSubCommands() {
		cmd.SetUsageFunc(a.printGroupedUsage)
	}
	for _, child := range cmd.Commands() {
		a.groupLongHelp(child)
	}
}

// printGroupedUsage lists first the flags that are the command's own, and so are in no group.
func (a *app) printGroupedUsage(cmd *cobra.Command) error {
	width := terminalWidth(a.stdout) // cobra gathers the text in a buffer first
	var grouped strings.Builder
	listed := map[string]bool{}
	for _, group := range flagGroups() {
		var flags []*pflag.Flag
		for _, name := range group.flags {
			if flag := cmd.LocalFlags().Lookup(strings.TrimPrefix(name, cmd.Name()+" ")); flag != nil {
				flags = append(flags, flag)
				listed[flag.Name] = true
			}
		}
		grouped.WriteString(flagSection(group.title, flags, width))
	}
	var own, global []*pflag.Flag
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		switch {
		case flag.Name == "help" || cmd.InheritedFlags().Lookup(flag.Name) != nil:
			global = append(global, flag)
		case !listed[flag.Name]:
			own = append(own, flag)
		}
	})
	_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  %s\n\nExamples:\n%s\n%s%s%s", cmd.UseLine(), cmd.Example,
		flagSection("Flags", own, width), &grouped, flagSection("Global Flags", global, width))
	return err
}

// flagSection is empty if there is no flag to show.
func flagSection(title string, flags []*pflag.Flag, width int) string {
	set := pflag.NewFlagSet(title, pflag.ContinueOnError)
	set.SortFlags = false
	for _, flag := range flags {
		set.AddFlag(flag)
	}
	if !set.HasAvailableFlags() {
		return ""
	}
	return "\n" + title + ":\n" + set.FlagUsagesWrapped(width)
}

// terminalWidth is zero for a stream that is no terminal, whose lines are then not wrapped.
func terminalWidth(stream io.Writer) int {
	file, ok := stream.(*os.File)
	if !ok {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return width
}
