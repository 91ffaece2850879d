package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/text/spelling"
	"github.com/gatelog/gatelog/internal/upgrade"
)

func allRules() []lint.Rule {
	return slices.Concat(gaterules.Rules(), noterules.Rules(), upgrade.Rules())
}

func ruleNames() []string {
	var names []string
	for _, rule := range allRules() {
		names = append(names, rule.Name)
	}
	return names
}

type rulesOptions struct{ output outputFlags }

func (a *app) rulesCommand() *cobra.Command {
	var o rulesOptions
	cmd := &cobra.Command{
		Use:   "rules [RULE]",
		Short: "List the rules, or explain one",
		Example: `  gatelog rules
  gatelog rules redundant-entry`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: ruleNames(),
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

func (o *rulesOptions) run(p *project, args []string) error {
	var rules []ruleJSON
	for _, rule := range allRules() {
		if len(args) == 0 || args[0] == rule.Name {
			rule.Severity = lint.Severities(p.config.Rules).Of(rule)
			rules = append(rules, ruleJSON(rule))
		}
	}
	switch {
	case rules == nil:
		return fmt.Errorf("there is no rule %q%s", args[0], cmp.Or(spelling.Hint(args[0], ruleNames()), "; `gatelog rules` lists them"))
	case o.output.format == "json":
		return writeJSON(p.app, o.output, struct {
			versioned
			Rules []ruleJSON `json:"rules"`
		}{schema(), rules})
	case len(args) == 1:
		return p.write(o.output, fmt.Appendf(nil, "%s (%s)\n\n%s\n\n%s\n", rules[0].Name, rules[0].Severity, wrap(rules[0].Summary), wrap(rules[0].Doc)))
	}
	rows := [][]string{{"RULE", "SEVERITY", "FINDS"}}
	for _, rule := range rules {
		rows = append(rows, []string{rule.Name, string(rule.Severity), rule.Summary})
	}
	return p.write(o.output, table(rows))
}

func wrap(text string) string {
	const width = 78
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		if last := &lines[len(lines)-1]; len(*last)+len(word) < width {
			*last = strings.TrimSpace(*last + " " + word)
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
