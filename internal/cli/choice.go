package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

// addChoice takes the flag's default from value.
func addChoice(cmd *cobra.Command, value *string, name, usage string, allowed ...string) {
	cmd.Flags().Var(choice{value, allowed}, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

// choices is a flag that takes some of a few words, with commas between them.
type choices struct {
	values  *[]string
	allowed []string
	// most, if not zero, bounds how many it takes.
	most int
}

func (c choices) String() string { return strings.Join(*c.values, ",") }
func (c choices) Type() string   { return strings.Join(c.allowed, "|") }

func (c choices) Set(list string) error {
	var values []string
	for value := range strings.SplitSeq(list, ",") {
		value = strings.TrimSpace(value)
		if !slices.Contains(c.allowed, value) || slices.Contains(values, value) {
			return fmt.Errorf("it must be one of %s, or several different ones with commas", strings.Join(c.allowed, ", "))
		}
		values = append(values, value)
	}
	if c.most > 0 && len(values) > c.most {
		return fmt.Errorf("it takes %d at most", c.most)
	}
	*c.values = values
	return nil
}

func addChoices(cmd *cobra.Command, c choices, name, usage string) {
	cmd.Flags().Var(c, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp))
}
