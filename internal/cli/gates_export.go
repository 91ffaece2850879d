package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/export"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

type gatesExportOptions struct {
	gates     gateFlags
	output    outputFlags
	goPackage string
	check     bool
	changed   func(flag string) bool
}

func (a *app) gatesExportCommand() *cobra.Command {
	var o gatesExportOptions
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the registry as YAML, docs or Go",
		Long: `Write the registry as YAML, docs or Go.

With neither --format nor --output, it writes or checks every export that the
config names.`,
		Example: `  gatelog gates export --format markdown --output docs/gates.md
  gatelog gates export --registry gates.yaml --format go --output features/gates.go
  gatelog gates export --check`,
		Args: cobra.NoArgs,
		RunE: a.inProject(o.run),
	}
	o.gates.add(cmd)
	o.gates.addRef(cmd)
	o.gates.addAt(cmd)
	o.output.add(cmd, config.ExportFormats()...)
	o.changed = cmd.Flags().Changed
	cmd.Flags().StringVar(&o.goPackage, "package", "", "the `NAME` of the Go package (default: that of the output's folder)")
	cmd.Flags().BoolVar(&o.check, "check", false, "write nothing; exit with 1 and a diff if the output is stale")
	return cmd
}

func (o *gatesExportOptions) run(p *project, _ []string) error {
	targets := []export.Target{{Format: o.output.format, Output: o.output.path(), Package: o.goPackage}}
	if !o.changed("format") && !o.changed("output") && len(p.config.Exports) > 0 {
		targets = nil
		for _, e := range p.config.Exports {
			output, err := textfile.Inside(p.root, e.Output)
			if err != nil {
				return err
			}
			targets = append(targets, export.Target{Format: e.Format, Output: output, Package: e.Package})
		}
	} else if o.check && o.output.toStdout() {
		return errors.New("--check needs something to check; pass --output, or list exports in .gatelog.yaml")
	}
	o.gates.whole = targets[0].Output != ""
	registry, err := p.registry(o.gates)
	if err != nil {
		return err
	}
	return p.export(registry, o.check, targets...)
}

// export writes nothing until every file has been worked out.
func (p *project) export(registry featuregates.Registry, check bool, targets ...export.Target) error {
	var files []textfile.Change
	for _, target := range targets {
		more, err := export.Files(registry, target)
		if err != nil {
			return err
		}
		files = append(files, more...)
	}
	return p.save(files, check)
}
