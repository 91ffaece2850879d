package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// outputFlags says in what form a result goes where.
type outputFlags struct{ format, file string }

// add makes the first format the default.
func (o *outputFlags) add(cmd *cobra.Command, formats ...string) {
	o.format = formats[0]
	addChoice(cmd, &o.format, "format", "the format of the result", formats...)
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
	change, err := textfile.Replace(o.file, result)
	if err != nil {
		return err
	}
	if err := a.protect(change); err != nil {
		return err
	}
	a.saving.Lock()
	defer a.saving.Unlock()
	_, err = textfile.Save(a.ctx, change)
	return err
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
		out = append(out, strings.TrimRight(line, " \n")+"\n"...)
	}
	return out
}

// orEmpty makes a nil slice encode as [] and not as null.
func orEmpty[T any](items []T) []T { return append([]T{}, items...) }
