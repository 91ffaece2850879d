package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type gatesShowOptions struct {
	*app
	view   viewFlags
	output outputFlags
}

func (a *app) gatesShowCommand() *cobra.Command {
	o := gatesShowOptions{app: a}
	cmd := &cobra.Command{
		Use:   "show NAME",
		Short: "Show one gate's life",
		Example: `  gatelog gates show WidgetCache
  gatelog gates show SidecarContainers --registry kubernetes`,
		Args:              cobra.ExactArgs(1),
		RunE:              a.inProject(o.run),
		ValidArgsFunction: a.completeGate(&o.view),
	}
	o.view.add(cmd)
	o.output.add(cmd, "text", "json")
	return cmd
}

func (a *app) completeGate(view *viewFlags) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		var names []string
		list := a.inProject(func(_ context.Context, p *project.Project, _ []string) error {
			loaded, err := gates.Load(p, gates.Request{Options: view.gates, Ref: view.ref})
			names = loaded.Names()
			return err
		})
		_ = list(cmd, nil) // a fault only means no suggestions
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

func (o *gatesShowOptions) run(_ context.Context, p *project.Project, args []string) error {
	request, err := o.view.request()
	if err != nil {
		return err
	}
	loaded, err := gates.Load(p, request)
	if err != nil {
		return err
	}
	gate, ok := loaded.Lookup(args[0])
	if !ok {
		return gates.NoSuchGate(args[0], loaded.Names())
	}
	if o.output.format == "json" {
		return writeJSON(o.app, o.output, newGateList([]featuregates.Gate{gate}))
	}
	heading := inert.Line(gate.Name) + "\n"
	if gate.Description != "" {
		heading += inert.Line(gate.Description) + "\n"
	}
	return o.write(o.output, fmt.Appendf(nil, "%s\n%s\n%s", heading, table(lifeRows(gate)), table(factRows(gate, loaded.Registry))))
}

func lifeRows(gate featuregates.Gate) [][]string {
	rows := [][]string{{"VERSION", "STAGE", "DEFAULT"}}
	for _, spec := range gate.Specs {
		value := defaultCell(spec)
		if !spec.MinCompatibilityVersion.IsZero() {
			value += ", once the minimum compatibility version is " + spec.MinCompatibilityVersion.String()
		}
		rows = append(rows, []string{cmp.Or(spec.Since(), "any"), string(spec.Stage), value})
	}
	if !gate.Removed.IsZero() {
		rows = append(rows, []string{gate.Removed.String(), "removed", ""})
	}
	return rows
}

func factRows(gate featuregates.Gate, registry featuregates.Registry) [][]string {
	var neededBy, absent []string
	for _, other := range registry.Gates {
		if slices.Contains(other.DependsOn(featuregates.Version{}), gate.Name) {
			neededBy = append(neededBy, other.Name)
		}
	}
	for _, span := range gate.Absent {
		if span.Since.IsZero() {
			absent = append(absent, "before "+span.Until.String())
		} else {
			absent = append(absent, fmt.Sprintf("from %s until %s", span.Since, span.Until))
		}
	}
	rows := [][]string{
		{"Declared:", fmt.Sprintf("%s:%d", gate.File, gate.Line)},
		{"Absent:", strings.Join(absent, ", ")},
		{"Owners:", strings.Join(gate.Owners, ", ")},
		{"Links:", strings.Join(gate.Links, " ")},
		{"Depends on:", strings.Join(gate.DependsOn(featuregates.Version{}), ", ")},
		{"Needed by:", strings.Join(neededBy, ", ")},
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}
