package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/upgrade"
)

type upgradeOptions struct {
	*app
	request            upgrade.Request
	findings           reportFlags
	from, to, emulated string
}

func (a *app) upgradeCommand() *cobra.Command {
	o := upgradeOptions{app: a}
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
	addGateFlags(cmd, &o.request.Gates.Options)
	addRefFlag(cmd, &o.request.Gates.Ref)
	o.findings.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.from, "from", "", "the `VERSION` running now")
	flags.StringVar(&o.to, "to", "", "the `VERSION` to upgrade to")
	flags.StringVar(&o.emulated, "emulated-version", "", "the `VERSION` that the new one is to emulate")
	flags.StringArrayVar(&o.request.Settings, "feature-gates", nil, "`SETTINGS` to check, such as A=true,B=false")
	flags.StringSliceVar(&o.request.Programs, "program", nil, "also judge the settings of the program `NAME` (repeatable)")
	return cmd
}

type upgradeJSON struct {
	reportJSON
	From      featuregates.Version    `json:"from"`
	To        featuregates.Version    `json:"to"`
	Defaults  []upgrade.DefaultChange `json:"defaults"`
	NotJudged []upgrade.Unjudged      `json:"notJudged"`
}

func (o *upgradeOptions) run(_ context.Context, p *project.Project, args []string) error {
	request, err := o.completeRequest(args)
	if err != nil {
		return err
	}
	result, err := upgrade.Run(p, request)
	if err != nil {
		return err
	}
	for _, u := range result.Unjudged {
		what := cmp.Or(strings.Join(u.Gates, ", "), "the file")
		o.infof("%s:%d: not judged: %s: %s", cmp.Or(u.File, "--feature-gates"), u.Line, what, u.Reason)
	}
	report := lint.Report{Findings: result.Findings}
	asJSON := upgradeJSON{
		reportJSON: newReportJSON(report),
		From:       result.From,
		To:         result.To,
		Defaults:   result.Defaults,
		NotJudged:  orEmpty(result.Unjudged),
	}
	return reportWith(o.app, o.findings, report, asJSON, appendix{text: defaultsTable(result)})
}

func (o *upgradeOptions) completeRequest(paths []string) (upgrade.Request, error) {
	if o.from == "" || o.to == "" {
		return upgrade.Request{}, errors.New("which upgrade? Pass --from VERSION and --to VERSION")
	}
	from, fromErr := parseVersionFlag("from", o.from)
	to, toErr := parseVersionFlag("to", o.to)
	emulated, emulatedErr := parseVersionFlag("emulated-version", strings.TrimPrefix(o.emulated, "kube="))
	if err := cmp.Or(fromErr, toErr, emulatedErr); err != nil {
		return upgrade.Request{}, err
	}
	r := o.request
	r.From, r.To, r.Emulated = from, to, emulated
	r.Paths = paths
	return r, nil
}

func defaultsTable(r upgrade.Result) string {
	if len(r.Defaults) == 0 {
		return fmt.Sprintf("From %s to %s, no default changes for a gate that you do not set.\n", r.From, r.To)
	}
	rows := [][]string{{"GATE", "IN", "DEFAULT", "STAGE", "LINK"}}
	for _, change := range r.Defaults {
		was := "new"
		if change.From != nil {
			was = english.OnOff(change.From.Default)
		}
		values := was + " → " + defaultCell(*change.To)
		rows = append(rows, []string{change.Gate, change.Version.String(), values, string(change.To.Stage), kep.Best(change.Links)})
	}
	return fmt.Sprintf("From %s to %s, these defaults change for gates that you do not set:\n\n%s", r.From, r.To, inert.Log(string(table(rows))))
}
