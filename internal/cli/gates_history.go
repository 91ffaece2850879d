package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/gates/export"
	"github.com/gatelog/gatelog/internal/gates/history"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

type gatesHistoryOptions struct {
	gates     gateFlags
	output    outputFlags
	merge     []string
	factsOnly bool
}

func (a *app) gatesHistoryCommand() *cobra.Command {
	var o gatesHistoryOptions
	cmd := &cobra.Command{
		Use:   "history [VERSION=REF...]",
		Short: "Build a registry across releases, removed gates included",
		Long: `Build a registry across releases, removed gates included.

With no arguments it reads the first release of each minor version. With --merge
and no arguments it reads no repository, and only joins the registries.`,
		Example: `  gatelog gates history --output gates.yaml
  gatelog gates history 1.4=v1.4.0 1.5=v1.5.0 1.6=HEAD
  gatelog gates history --merge server.yaml --merge client.yaml`,
		RunE: a.inProject(o.run),
	}
	o.gates.add(cmd)
	o.output.add(cmd, "registry", "json")
	cmd.Flags().StringArrayVar(&o.merge, "merge", nil, "add the gates of a history `FILE` (repeatable; the first to have a gate in a release wins)")
	cmd.Flags().BoolVar(&o.factsOnly, "facts-only", false, "leave out descriptions, owners, and links other than Kubernetes' KEPs")
	return cmd
}

func (o *gatesHistoryOptions) run(p *project, args []string) error {
	snapshots := history.Snapshots{}
	if len(args) > 0 || o.merge == nil {
		if err := o.readReleases(p, args, snapshots); err != nil {
			return err
		}
	}
	var parts []featuregates.Registry
	for _, file := range o.merge {
		part, err := p.registry(gateFlags{registry: file})
		if err != nil {
			return err
		} else if part.Releases == nil {
			return fmt.Errorf("%s lists no releases; --merge takes what `gatelog gates history` wrote", file)
		}
		snapshots.AddHistory(part)
		parts = append(parts, part)
	}
	registry := snapshots.Compile()
	for i, part := range parts {
		if gone := history.CutOff(part, registry); gone > 0 {
			p.say("warning: %s ends before the others, so %s now count as removed; extend it if they are not", o.merge[i], english.Count(gone, "gate"))
		}
	}
	if o.factsOnly {
		history.FactsOnly(registry)
	}
	p.say("%s in %s", english.Count(len(registry.Gates), "gate"), english.Count(len(registry.Releases), "release"))
	if o.output.format == "json" {
		return writeJSON(p.app, o.output, newGateList(registry.Gates))
	}
	return p.export(registry, false, export.Target{Format: "registry", Output: o.output.path()})
}

func (o *gatesHistoryOptions) readReleases(p *project, pairs []string, into history.Snapshots) error {
	if p.repo == nil {
		return p.noRepo
	}
	gates, err := p.gates(o.gates)
	if err != nil {
		return err
	}
	var points []collect.Point
	for _, pair := range pairs {
		name, ref, hasRef := strings.Cut(pair, "=")
		if !hasRef {
			ref = name // a tag names its own version
		}
		point := collect.Point{Name: ref, FromTag: !hasRef}
		if point.Version, err = tagname.Minor(name); err != nil {
			return fmt.Errorf("%w, in a pair such as 1.30=v1.30.0", err)
		}
		if point.Commit, err = p.repo.Resolve(ref); err != nil {
			return err
		}
		points = append(points, point)
	}
	if len(pairs) == 0 {
		if points, err = collect.ReleasePoints(p.repo, p.config.Tags.Prefix); err != nil {
			return err
		} else if points == nil {
			return errors.New("there are no release tags; run `git fetch --tags`, or give pairs such as 1.30=COMMIT")
		}
	}
	return gates.ReadHistory(points, p.config.Tags.GateMajor, into, p.warn)
}
