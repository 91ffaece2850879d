package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/project"
)

type gatesUsesOptions struct {
	*app
	view   viewFlags
	output outputFlags
}

func (a *app) gatesUsesCommand() *cobra.Command {
	o := gatesUsesOptions{app: a}
	cmd := &cobra.Command{
		Use:   "uses NAME",
		Short: "List where a gate is read, tested, set and described",
		Long: `List where a gate is read, tested, set and described.

Changelogs, design documents and other files about the past are left out.`,
		Example: `  gatelog gates uses WidgetCache
  gatelog gates uses WidgetCache --ref v1.4.0 --format json`,
		Args:              cobra.ExactArgs(1),
		RunE:              a.inProject(o.run),
		ValidArgsFunction: a.completeGate(&o.view),
	}
	addGateFlags(cmd, &o.view.gates)
	addRefFlag(cmd, &o.view.ref)
	o.output.add(cmd, "text", "json")
	return cmd
}

type usesJSON struct {
	versioned
	Gate string         `json:"gate"`
	Uses []mentions.Use `json:"uses"`
}

func (o *gatesUsesOptions) run(_ context.Context, p *project.Project, args []string) error {
	uses, err := gates.Uses(p, gates.Request{Options: o.view.gates, Ref: o.view.ref}, args[0])
	if err != nil {
		return err
	}
	if o.output.format == "json" {
		return writeJSON(o.app, o.output, usesJSON{schema(), args[0], uses})
	}
	// Paths differ too much in length for the text to be a column.
	var rows [][]string
	for _, use := range uses {
		const longest = 100
		text := []rune(use.Text)
		if len(text) > longest {
			text = append(text[:longest], '…')
		}
		rows = append(rows, []string{string(use.Kind), fmt.Sprintf("%s:%d: %s", use.File, use.Line, string(text))})
	}
	return o.write(o.output, table(rows))
}
