package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/upgrade"
)

type upgradeOptions struct {
	gates              gateFlags
	report             reportFlags
	from, to, emulated string
	settings, programs []string
}

func (a *app) upgradeCommand() *cobra.Command {
	var o upgradeOptions
	cmd := &cobra.Command{
		Use:   "upgrade --from VERSION --to VERSION [FILE|DIR|-]...",
		Short: "Show what an upgrade does to the gates that a cluster sets",
		Long: `Show what an upgrade does to the gates that a cluster sets, and which defaults
change under it. It reads manifests, component configuration, kubeadm and kind
files, systemd units and env files. The default registry is Kubernetes'.`,
		Example: `  gatelog upgrade --from 1.31 --to 1.34 /etc/kubernetes
  kubectl get pods -n kube-system -o yaml | gatelog upgrade --from 1.33 --to 1.34 -
  gatelog upgrade --from 1.32 --to 1.33 --feature-gates SidecarContainers=false`,
		RunE: a.inProject(o.run),
	}
	o.gates.add(cmd)
	o.gates.addRef(cmd)
	o.report.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.from, "from", "", "the `VERSION` running now")
	flags.StringVar(&o.to, "to", "", "the `VERSION` to upgrade to")
	flags.StringVar(&o.emulated, "emulated-version", "", "the `VERSION` that the new one is to emulate")
	flags.StringArrayVar(&o.settings, "feature-gates", nil, "`SETTINGS` to check, such as A=true,B=false")
	flags.StringSliceVar(&o.programs, "program", nil, "also judge the settings of the program `NAME` (repeatable)")
	return cmd
}

func (o *upgradeOptions) run(p *project, args []string) error {
	in, err := o.input(p)
	if err != nil {
		return err
	}
	var unread []upgrade.Unjudged
	for _, name := range args {
		groups, skipped, err := p.findSettings(name)
		if err != nil {
			return err
		}
		in.Groups, unread = append(in.Groups, groups...), append(unread, skipped...)
	}
	if len(args) > 0 && len(in.Groups) == 0 {
		p.say("no gate settings found in %s", english.List(args))
	}
	in.Groups = append(in.Groups, upgrade.FromFlags(o.settings))
	result := upgrade.Check(in)
	result.Unjudged = append(append([]upgrade.Unjudged{}, result.Unjudged...), unread...)
	for _, u := range result.Unjudged {
		p.say("%s:%d: not judged: %s: %s", cmp.Or(u.File, "--feature-gates"), u.Line, cmp.Or(strings.Join(u.Gates, ", "), "the file"), u.Reason)
	}
	report := lint.Report{Findings: result.Findings}
	return reportWith(p.app, o.report, report, struct {
		reportJSON
		From      featuregates.Version    `json:"from"`
		To        featuregates.Version    `json:"to"`
		Defaults  []upgrade.DefaultChange `json:"defaults"`
		NotJudged []upgrade.Unjudged      `json:"notJudged"`
	}{newReportJSON(report), in.From, in.To, result.Defaults, result.Unjudged}, appendix{text: defaultsTable(in, result.Defaults)})
}

func (o *upgradeOptions) input(p *project) (in upgrade.Input, err error) {
	if o.from == "" || o.to == "" {
		return in, errors.New("which upgrade? Pass --from VERSION and --to VERSION")
	}
	if o.gates.paths == nil && o.gates.ref == "" {
		o.gates.registry = cmp.Or(o.gates.registry, builtInRegistry)
	}
	in = upgrade.Input{Programs: o.programs, IsKubernetesGate: kubernetesGateNames(), Severities: p.config.Rules}
	if in.Registry, err = p.registry(o.gates); err != nil {
		return in, err
	} else if !slices.ContainsFunc(in.Registry.Gates, featuregates.Gate.Versioned) {
		return in, errors.New("these gates carry no versions; make a registry with `gatelog gates history`, and pass it with --registry FILE")
	}
	for _, flag := range []struct {
		name, value string
		into        *featuregates.Version
	}{{"from", o.from, &in.From}, {"to", o.to, &in.To}, {"emulated-version", strings.TrimPrefix(o.emulated, "kube="), &in.Emulated}} {
		if flag.value == "" {
			continue
		}
		if *flag.into, err = parseVersionFlag(flag.name, flag.value); err != nil {
			return in, err
		} else if err := collect.CheckCovers(in.Registry, *flag.into); err != nil {
			return in, err
		}
	}
	if in.To.Before(in.From) || in.To.Before(in.Emulated) {
		return in, fmt.Errorf("--to %s is earlier than --from or --emulated-version; check their order", in.To)
	}
	return in, nil
}

func (p *project) findSettings(name string) ([]upgrade.Group, []upgrade.Unjudged, error) {
	if name != "-" {
		return upgrade.ReadPath(name)
	}
	text, err := textfile.ReadAll("standard input", p.stdin)
	if err != nil {
		return nil, nil, err
	}
	groups, err := upgrade.Find("stdin", text)
	return groups, nil, err
}

func defaultsTable(in upgrade.Input, changes []upgrade.DefaultChange) string {
	if len(changes) == 0 {
		return fmt.Sprintf("From %s to %s, no default changes for a gate that you do not set.\n", in.From, in.To)
	}
	rows := [][]string{{"GATE", "IN", "DEFAULT", "STAGE", "LINK"}}
	for _, change := range changes {
		was := "new"
		if change.From != nil {
			was = english.OnOff(change.From.Default)
		}
		rows = append(rows, []string{change.Gate, change.Version.String(), was + " → " + defaultCell(*change.To), string(change.To.Stage), kep.Best(change.Links)})
	}
	return fmt.Sprintf("From %s to %s, these defaults change for gates that you do not set:\n\n%s", in.From, in.To, inert.Log(string(table(rows))))
}
