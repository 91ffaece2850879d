package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type gatesDueOptions struct {
	*app
	lint    gateLintFlags
	output  outputFlags
	longest uint
}

func (a *app) gatesDueCommand() *cobra.Command {
	o := gatesDueOptions{app: a}
	cmd := &cobra.Command{
		Use:   "due",
		Short: "List the gates to remove or promote in this cycle",
		Long: `List the gates to remove or promote in this cycle, and those that have
been in alpha or beta longest.`,
		Example: `  gatelog gates due
  gatelog gates due --release 1.6 --format markdown`,
		Args: cobra.NoArgs,
		RunE: a.inProject(o.run),
	}
	o.lint.addTree(cmd)
	o.output.add(cmd, "text", "json", "markdown")
	cmd.Flags().UintVar(&o.longest, "longest", 10, "list at most `N` of the alpha and beta gates")
	return cmd
}

type agendaJSON struct {
	versioned
	gaterules.Agenda
}

func (o *gatesDueOptions) run(_ context.Context, p *project.Project, _ []string) error {
	options, err := o.lint.options()
	if err != nil {
		return err
	}
	agenda, err := gatecheck.Due(p, gatecheck.Request{Options: options, Ref: o.lint.ref})
	if err != nil {
		return err
	}
	agenda.Standing = agenda.Standing[:min(uint(len(agenda.Standing)), o.longest)]
	if o.output.format == "json" {
		return writeJSON(o.app, o.output, agendaJSON{schema(), agenda})
	}
	if len(agenda.Removals)+len(agenda.Promotions) == 0 && !agenda.Release.IsZero() {
		o.infof("no gate is due for removal or promotion in %s", agenda.Release)
	}
	show := dueAsText
	if o.output.format == "markdown" {
		show = dueAsMarkdown
	}
	var parts []string
	add := func(title string, items []gaterules.Item) {
		if len(items) > 0 {
			parts = append(parts, show(title, items))
		}
	}
	add(fmt.Sprintf("To remove in %s", agenda.Release), agenda.Removals)
	add(fmt.Sprintf("To promote in %s", agenda.Release), agenda.Promotions)
	add("Longest in alpha or beta", agenda.Standing)
	return o.write(o.output, []byte(strings.Join(parts, "\n")))
}

// howLong says for how long a gate has been due, or at its stage.
func howLong(item gaterules.Item) string {
	releases := english.Count(item.Releases, "release")
	switch {
	case item.AtLeast:
		return fmt.Sprintf("for at least %s, since %s or earlier", releases, item.Since)
	case item.Why == "":
		return fmt.Sprintf("for %s, since %s", releases, item.Since)
	case item.Releases == 0:
		return "due now: " + item.Why
	}
	return fmt.Sprintf("%s overdue: %s", releases, item.Why)
}

func dueAsText(title string, items []gaterules.Item) string {
	var rows [][]string
	for _, item := range items {
		rows = append(rows, []string{item.Gate, string(item.Stage), howLong(item), strings.Join(item.Owners, ", ")})
	}
	return title + ":\n" + string(table(rows))
}

// dueAsMarkdown puts owners in backticks, so that pasting the list notifies nobody.
func dueAsMarkdown(title string, items []gaterules.Item) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n", title)
	for _, item := range items {
		fmt.Fprintf(&out, "- [ ] %s (%s), %s", inert.Code(item.Gate), item.Stage, howLong(item))
		var owners []string
		for _, owner := range item.Owners {
			owners = append(owners, inert.Code("@"+owner))
		}
		if owners != nil {
			fmt.Fprintf(&out, ". Ask %s", english.Or(owners))
		}
		out.WriteString(".\n")
	}
	return out.String()
}
