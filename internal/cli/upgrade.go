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
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

type upgradeOptions struct {
	*app
	request                              upgrade.Request
	findings                             reportFlags
	from, to, emulated, minCompatibility string
	additions                            []string
	strict                               bool
}

func (a *app) upgradeCommand() *cobra.Command {
	o := upgradeOptions{app: a}
	cmd := &cobra.Command{
		Use:   "upgrade --from VERSION --to VERSION [FILE|DIR|-]...",
		Short: "Show what an upgrade does to the gates that a cluster sets",
		Long: `Show what an upgrade does to the gates that a cluster sets, and which defaults
change under it. It reads manifests, component configuration, the files of
kubeadm and other installers, scripts, and a running component's metrics. What
it finds and cannot judge is listed. The default registry is Kubernetes'.`,
		Example: `  gatelog upgrade --from 1.31 --to 1.34 /etc/kubernetes
  kubectl get --raw /metrics | gatelog upgrade --to 1.34 -
  kubectl get pods -n kube-system -o yaml | gatelog upgrade --from 1.33 --to 1.34 -
  gatelog upgrade --from 1.32 --to 1.33 --feature-gates SidecarContainers=false`,
		RunE: a.inProject(o.run),
	}
	addGateFlags(cmd, &o.request.Gates.Options)
	addRefFlag(cmd, &o.request.Gates.Ref)
	o.findings.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.from, "from", "", "the `VERSION` running now (default: what the metrics say)")
	flags.StringVar(&o.to, "to", "", "the `VERSION` to upgrade to")
	flags.StringVar(&o.emulated, "emulated-version", "", "the `VERSION` that the new control plane is to emulate")
	flags.StringVar(&o.minCompatibility, "min-compatibility-version", "", "the oldest `VERSION` that it is to stay compatible with")
	flags.StringArrayVar(&o.request.Settings, "feature-gates", nil, "`SETTINGS` to check, such as A=true,B=false")
	flags.StringSliceVar(&o.request.Programs, "program", nil, "also judge the settings of the program `NAME` (repeatable)")
	flags.StringArrayVar(&o.request.Foreign, "foreign", nil, "the settings in `PATH` are another program's, unless they say whose they are (repeatable)")
	flags.StringArrayVar(&o.additions, "add-registry", nil, "add a later release from its versioned_feature_list.yaml, as `VERSION=FILE` (repeatable)")
	flags.BoolVar(&o.strict, "strict", false, "exit with 1 if any setting is not judged")
	return cmd
}

type upgradeJSON struct {
	reportJSON
	From      featuregates.Version    `json:"from"`
	To        featuregates.Version    `json:"to"`
	Defaults  []upgrade.DefaultChange `json:"defaults"`
	Judged    int                     `json:"judged"`
	NotJudged []upgrade.Unjudged      `json:"notJudged"`
	Unseen    []string                `json:"unseen"`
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
	o.tellOfGaps(result)
	report := lint.Report{Findings: result.Findings}
	asJSON := upgradeJSON{
		reportJSON: newReportJSON(report),
		From:       result.From,
		To:         result.To,
		Defaults:   result.Defaults,
		Judged:     result.Judged,
		NotJudged:  orEmpty(result.Unjudged),
		Unseen:     orEmpty(result.Unseen),
	}
	tally := fmt.Sprintf("; %s judged, %d not judged", english.Count(result.Judged, "setting"), result.CountUnjudged())
	err = reportWith(o.app, o.findings, report, asJSON, appendix{text: defaultsTable(result), tally: tally})
	if err == nil && o.strict && result.Unjudged != nil {
		return errFindings
	}
	return err
}

func (o *upgradeOptions) tellOfGaps(result upgrade.Result) {
	for _, u := range result.Unjudged {
		place := "--feature-gates"
		if u.File != "" {
			place = fmt.Sprintf("%s:%d", u.File, u.Line)
		}
		o.infof("%s: not judged: %s: %s", place, cmp.Or(strings.Join(u.Gates, ", "), "the file"), u.Reason)
	}
	if result.Unseen != nil {
		o.infof("metrics do not show a gate that is set to its default; in %s that stops a component for any of these, so check its flags and files too: %s",
			result.To, strings.Join(result.Unseen, ", "))
	}
}

func (o *upgradeOptions) completeRequest(paths []string) (upgrade.Request, error) {
	if o.to == "" {
		return upgrade.Request{}, errors.New("which upgrade? Pass --from VERSION and --to VERSION")
	}
	r := o.request
	var errs [5]error
	r.From, errs[0] = parseVersionFlag("from", o.from)
	r.To, errs[1] = parseVersionFlag("to", o.to)
	r.Emulated, errs[2] = parseVersionFlag("emulated-version", strings.TrimPrefix(o.emulated, "kube="))
	r.MinCompatibility, errs[3] = parseVersionFlag("min-compatibility-version", strings.TrimPrefix(o.minCompatibility, "kube="))
	r.Additions, errs[4] = parseAdditions(o.additions)
	_, target := tagname.Split(o.to)
	r.ToIsPatch = target != nil && target.Patch() > 0
	r.Paths = paths
	return r, cmp.Or(errs[:]...)
}

func parseAdditions(pairs []string) ([]upgrade.Addition, error) {
	var additions []upgrade.Addition
	for _, pair := range pairs {
		name, file, _ := strings.Cut(pair, "=")
		version, err := featuregates.ParseVersion(name)
		if err != nil || file == "" {
			return nil, fmt.Errorf("--add-registry takes a pair such as 1.37=versioned_feature_list.yaml, not %q", pair)
		}
		additions = append(additions, upgrade.Addition{Version: version, File: file})
	}
	return additions, nil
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
		if change.IsBackdated {
			values += " (new gate)"
		}
		rows = append(rows, []string{change.Gate, change.Version.String(), values, string(change.To.Stage), kep.Best(change.Links)})
	}
	return fmt.Sprintf("From %s to %s, these defaults change for gates that you do not set:\n\n%s", r.From, r.To, inert.Log(string(table(rows))))
}
