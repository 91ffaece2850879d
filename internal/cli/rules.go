package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gatelog/gatelog/internal/lint/catalog"
	"github.com/gatelog/gatelog/internal/project"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

type rulesOptions struct {
	*app
	output outputFlags
}

func (a *app) rulesCommand() *cobra.Command {
	o := rulesOptions{app: a}
	cmd := &cobra.Command{
		Use:   "rules [RULE]",
		Short: "List the rules, or explain one",
		Example: `  gatelog rules
  gatelog rules redundant-entry`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: catalog.Names(),
		RunE:      a.inProject(o.run),
	}
	o.output.add(cmd, "text", "json")
	return cmd
}

type ruleJSON struct {
	Name     string        `json:"name"`
	Severity lint.Severity `json:"severity"`
	Summary  string        `json:"summary"`
	Doc      string        `json:"doc"`
}

type rulesJSON struct {
	versioned
	Rules []ruleJSON `json:"rules"`
}

func (o *rulesOptions) run(_ context.Context, p *project.Project, args []string) error {
	var rules []ruleJSON
	for _, rule := range catalog.Rules() {
		if len(args) == 0 || args[0] == rule.Name {
			rule.Severity = lint.Severities(p.Config.Rules).Of(rule)
			rules = append(rules, ruleJSON(rule))
		}
	}
	switch {
	case rules == nil:
		advice := cmp.Or(spelling.Hint(args[0], catalog.Names()), "; `gatelog rules` lists them")
		return fmt.Errorf("there is no rule %q%s", args[0], advice)
	case o.output.format == "json":
		return writeJSON(o.app, o.output, rulesJSON{schema(), rules})
	case len(args) == 1:
		rule := rules[0]
		return o.write(o.output, fmt.Appendf(nil, "%s (%s)\n\n%s\n\n%s\n", rule.Name, rule.Severity, wrap(rule.Summary), wrap(rule.Doc)))
	}
	rows := [][]string{{"RULE", "SEVERITY", "FINDS"}}
	for _, rule := range rules {
		rows = append(rows, []string{rule.Name, string(rule.Severity), rule.Summary})
	}
	return o.write(o.output, table(rows))
}

func wrap(text string) string {
	const width = 78
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= width {
			lines = append(lines, line)
			line = ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	return strings.Join(append(lines, line), "\n")
}
