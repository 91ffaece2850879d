package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/text/english"
)

type gatesListOptions struct {
	gates  gateFlags
	output outputFlags
}

func (a *app) gatesListCommand() *cobra.Command {
	var o gatesListOptions
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the gates and their state",
		Example: `  gatelog gates list
  gatelog gates list --ref v1.4.0 --format json
  gatelog gates list --registry kubernetes --at 1.33`,
		Args: cobra.NoArgs,
		RunE: a.inProject(o.run),
	}
	o.gates.add(cmd)
	o.gates.addRef(cmd)
	o.gates.addAt(cmd)
	o.output.add(cmd, "text", "json")
	return cmd
}

func (o *gatesListOptions) run(p *project, _ []string) error {
	registry, err := p.registry(o.gates)
	if err != nil {
		return err
	}
	if o.output.format == "json" {
		return writeJSON(p.app, o.output, newGateList(registry.Gates))
	}
	if len(registry.Gates) == 0 {
		p.say("no feature gates found")
		return p.write(o.output, nil)
	}
	rows := [][]string{{"NAME", "STAGE", "DEFAULT", "SINCE", "LINK"}}
	for _, gate := range registry.Gates {
		link := kep.Label(kep.Best(gate.Links))
		if spec, ok := gate.Current(); ok {
			rows = append(rows, []string{gate.Name, string(spec.Stage), defaultCell(spec), spec.Version.String(), link})
		} else {
			rows = append(rows, []string{gate.Name, "removed", "", gate.Removed.String(), link})
		}
	}
	return p.write(o.output, table(rows))
}

func defaultCell(spec featuregates.Spec) string {
	words := []string{english.OnOff(spec.Default)}
	if spec.Locked {
		words = append(words, "locked")
	}
	return strings.Join(words, ", ")
}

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

func newGateList(gates []featuregates.Gate) gateList {
	list := gateList{versioned: schema(), Gates: []gateJSON{}}
	for _, g := range gates {
		list.Gates = append(list.Gates, gateJSON{
			Name: g.Name, File: g.File, Line: g.Line, Description: g.Description, Specs: g.Specs,
			Links: append([]string{}, g.Links...), Owners: append([]string{}, g.Owners...),
			DependsOn: g.DependsOn(featuregates.Version{}), Removed: g.Removed, Absent: g.Absent,
		})
	}
	return list
}
