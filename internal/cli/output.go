package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// say writes progress or a warning to standard error.
func (a *app) say(format string, args ...any) {
	if a.barShown.Swap(false) {
		fmt.Fprint(a.stderr, "\r\x1b[K")
	}
	fmt.Fprintln(a.stderr, inert.Log("gatelog: "+fmt.Sprintf(format, args...)))
}

func (a *app) warn(message string) { a.say("warning: %s", message) }

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

// addChoice takes the flag's default from value.
func addChoice(cmd *cobra.Command, value *string, name, usage string, allowed ...string) {
	cmd.Flags().Var(choice{value, allowed}, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

// outputFlags says in what form a result goes where.
type outputFlags struct{ format, file string }

// add makes the first format the default.
func (o *outputFlags) add(cmd *cobra.Command, formats ...string) {
	o.format = formats[0]
	addChoice(cmd, &o.format, "format", "the form of the result", formats...)
	cmd.Flags().StringVarP(&o.file, "output", "o", "", "write the result to `FILE`")
}

func (o outputFlags) toStdout() bool { return o.file == "" || o.file == "-" || o.file == "/dev/stdout" }

// path is the output file, or empty for standard output.
func (o outputFlags) path() string {
	if o.toStdout() {
		return ""
	}
	return o.file
}

func (a *app) write(o outputFlags, result []byte) error {
	if o.toStdout() {
		_, err := a.stdout.Write(result)
		return err
	}
	return textfile.Write(o.file, result)
}

// versioned heads every JSON result.
type versioned struct {
	SchemaVersion int `json:"schemaVersion"`
}

func schema() versioned { return versioned{SchemaVersion: 1} }

func writeJSON[T any](a *app, o outputFlags, value T) error {
	encoded, err := inert.JSON(value)
	if err != nil {
		return err
	}
	return a.write(o, encoded)
}

// table lines up rows in columns.
func table(rows [][]string) []byte {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = inert.Line(cell)
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // a strings.Builder cannot fail
	var out []byte
	for line := range strings.Lines(aligned.String()) {
		out = append(append(out, strings.TrimRight(line, " \n")...), '\n')
	}
	return out
}
