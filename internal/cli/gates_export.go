package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/export"
	"github.com/gatelog/gatelog/internal/project"
)

type gatesExportOptions struct {
	*app
	view         viewFlags
	output       outputFlags
	keps         []string
	goPackage    string
	check        bool
	ifConfigured bool
	changed      func(flag string) bool
}

func (a *app) gatesExportCommand() *cobra.Command {
	o := gatesExportOptions{app: a}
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
	o.view.add(cmd)
	o.output.add(cmd, config.ExportFormats()...)
	o.changed = cmd.Flags().Changed
	cmd.Flags().StringVar(&o.goPackage, "package", "", "the `NAME` of the Go package (default: that of the output's folder)")
	cmd.Flags().StringArrayVar(&o.keps, "keps", nil, "for html, describe gates by the titles of the KEPs in `DIR` (repeatable)")
	cmd.Flags().BoolVar(&o.check, "check", false, "write nothing; exit with 1 and a diff if the output is stale")
	cmd.Flags().BoolVar(&o.ifConfigured, "if-configured", false, "do nothing if the config names no exports")
	cmd.MarkFlagsMutuallyExclusive("if-configured", "format")
	cmd.MarkFlagsMutuallyExclusive("if-configured", "output")
	return cmd
}

func (o *gatesExportOptions) run(_ context.Context, p *project.Project, _ []string) error {
	view, err := o.view.request()
	if err != nil {
		return err
	}
	isConfigured := len(export.Owners(p)) > 0
	if o.ifConfigured && !isConfigured {
		o.info("the config names no exports")
		return nil
	}
	request := export.Request{Gates: view, KEPs: o.keps}
	if o.changed("format") || o.changed("output") || !isConfigured {
		if o.check && o.output.toStdout() {
			return errors.New("--check needs something to check; pass --output, or list exports in .gatelog.yaml")
		}
		request.Exports = []config.Export{{Format: o.output.format, Output: o.output.path(), Package: o.goPackage}}
	}
	files, err := export.Run(p, request)
	if err != nil {
		return err
	}
	if o.check {
		return o.checkFresh(p, files)
	}
	return o.save(p, files...)
}
