package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

type gatesShowOptions struct {
	gates  gateFlags
	output outputFlags
}

func (a *app) gatesShowCommand() *cobra.Command {
	var o gatesShowOptions
	cmd := &cobra.Command{
		Use:   "show NAME",
		Short: "Show one gate's life",
		Example: `  gatelog gates show WidgetCache
  gatelog gates show SidecarContainers --registry kubernetes`,
		Args: cobra.ExactArgs(1),
		RunE: a.inProject(o.run),
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			_ = a.inProject(func(p *project, _ []string) error { // a fault only means no suggestions
				snapshot, err := p.snapshot(o.gates)
				names = snapshot.Registry().Names()
				return err
			})(cmd, nil)
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
	o.gates.add(cmd)
	o.gates.addRef(cmd)
	o.gates.addAt(cmd)
	o.output.add(cmd, "text", "json")
	return cmd
}

func (o *gatesShowOptions) run(p *project, args []string) error {
	registry, err := p.registry(o.gates)
	if err != nil {
		return err
	}
	gate, ok := registry.Lookup(args[0])
	if !ok {
		return fmt.Errorf("there is no gate %q%s", args[0], cmp.Or(spelling.Hint(args[0], registry.Names()), "; `gatelog gates list` names them all"))
	}
	if o.output.format == "json" {
		return writeJSON(p.app, o.output, newGateList([]featuregates.Gate{gate}))
	}
	heading := inert.Line(gate.Name) + "\n"
	if gate.Description != "" {
		heading += inert.Line(gate.Description) + "\n"
	}
	return p.write(o.output, fmt.Appendf(nil, "%s\n%s\n%s", heading, table(lifeRows(gate)), table(factRows(gate, registry))))
}

func lifeRows(gate featuregates.Gate) [][]string {
	rows := [][]string{{"VERSION", "STAGE", "DEFAULT"}}
	for _, spec := range gate.Specs {
		value := defaultCell(spec)
		if !spec.MinCompatibilityVersion.IsZero() {
			value += ", once the minimum compatibility version is " + spec.MinCompatibilityVersion.String()
		}
		rows = append(rows, []string{cmp.Or(spec.Version.String(), "any"), string(spec.Stage), value})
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
