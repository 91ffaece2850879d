package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/export"
	"github.com/gatelog/gatelog/internal/gates/history"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

type gatesHistoryOptions struct {
	*app
	request history.Request
	output  outputFlags
}

func (a *app) gatesHistoryCommand() *cobra.Command {
	o := gatesHistoryOptions{app: a}
	cmd := &cobra.Command{
		Use:   "history [VERSION=REF...]",
		Short: "Build a registry across releases, removed gates included",
		Long: `Build a registry across releases, removed gates included.

With no arguments it reads the first release of each minor version. With --merge
and no arguments it reads no repository, and only joins the registries. If
--output names a history, it adds to that.`,
		Example: `  gatelog gates history --output gates.yaml
  gatelog gates history 1.4=v1.4.0 1.5=v1.5.0 1.6=HEAD
  gatelog gates history --merge server.yaml --merge client.yaml`,
		RunE: a.inProject(o.run),
	}
	addGateFlags(cmd, &o.request.Gates)
	o.output.add(cmd, "registry", "json")
	cmd.Flags().StringArrayVar(&o.request.Merge, "merge", nil, "add the gates of a history `FILE` (repeatable; the first to have a gate in a release wins)")
	cmd.Flags().BoolVar(&o.request.FactsOnly, "facts-only", false, "leave out descriptions, owners, and links other than Kubernetes' KEPs")
	cmd.Flags().StringVar(&o.request.KEPs, "keps", "", "link each gate that has no KEP to those that list it, in the checkout `DIR` of kubernetes/enhancements")
	return cmd
}

func (o *gatesHistoryOptions) run(_ context.Context, p *project.Project, args []string) error {
	o.request.Releases = args
	if info, err := os.Stat(o.output.path()); err == nil && info.Mode().IsRegular() {
		o.request.Stored, _ = textfile.Read(o.output.path()) // saving reads it too, and reports any fault
	}
	registry, err := history.Build(p, o.request)
	if err != nil {
		return err
	}
	if o.output.format == "json" {
		return writeJSON(o.app, o.output, newGateList(registry.Gates))
	}
	files, err := export.Files(registry, config.Export{Format: "registry", Output: o.output.path()}, export.About{})
	if err != nil {
		return err
	}
	return o.save(p, files...)
}
