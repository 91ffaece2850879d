package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
)

type gatesListOptions struct {
	*app
	view   viewFlags
	output outputFlags
}

func (a *app) gatesListCommand() *cobra.Command {
	o := gatesListOptions{app: a}
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the gates and their state",
		Example: `  gatelog gates list
  gatelog gates list --ref v1.4.0 --format json
  gatelog gates list --registry kubernetes --at 1.33`,
		Args: cobra.NoArgs,
		RunE: a.inProject(o.run),
	}
	o.view.add(cmd)
	o.output.add(cmd, "text", "json")
	return cmd
}

func (o *gatesListOptions) run(_ context.Context, p *project.Project, _ []string) error {
	request, err := o.view.request()
	if err != nil {
		return err
	}
	loaded, err := gates.Load(p, request)
	if err != nil {
		return err
	}
	if o.output.format == "json" {
		return writeJSON(o.app, o.output, newGateList(loaded.Gates))
	}
	if len(loaded.Gates) == 0 {
		return o.write(o.output, nil)
	}
	rows := [][]string{{"NAME", "STAGE", "DEFAULT", "SINCE", "LINK"}}
	for _, gate := range loaded.Gates {
		rows = append(rows, gateRow(gate))
	}
	return o.write(o.output, table(rows))
}

func gateRow(gate featuregates.Gate) []string {
	link := kep.Label(kep.Best(gate.Links))
	spec, exists := gate.Current()
	if !exists {
		return []string{gate.Name, "removed", "", gate.Removed.String(), link}
	}
	return []string{gate.Name, string(spec.Stage), defaultCell(spec), spec.Since(), link}
}

func defaultCell(spec featuregates.Spec) string { return english.Default(spec.Default, spec.Locked) }

type gateList struct {
	versioned
	Gates []gateJSON `json:"gates"`
}

type gateJSON struct {
	Name        string               `json:"name"`
	File        string               `json:"file"`
	Line        int                  `json:"line"`
	Description string               `json:"description"`
	Specs       []featuregates.Spec  `json:"specs"`
	Links       []string             `json:"links"`
	Owners      []string             `json:"owners"`
	DependsOn   []string             `json:"dependsOn"`
	Removed     featuregates.Version `json:"removed,omitzero"`
	Absent      []featuregates.Span  `json:"absent,omitempty"`
}

func newGateList(all []featuregates.Gate) gateList {
	list := gateList{versioned: schema(), Gates: []gateJSON{}}
	for _, gate := range all {
		list.Gates = append(list.Gates, gateJSON{
			Name:        gate.Name,
			File:        gate.File,
			Line:        gate.Line,
			Description: gate.Description,
			Specs:       gate.Specs,
			Links:       orEmpty(gate.Links),
			Owners:      orEmpty(gate.Owners),
			DependsOn:   gate.DependsOn(featuregates.Version{}),
			Removed:     gate.Removed,
			Absent:      gate.Absent,
		})
	}
	return list
}
