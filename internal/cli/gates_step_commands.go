package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatestep"
	"github.com/gatelog/gatelog/internal/text/english"
)

func (a *app) gatesAddCommand() *cobra.Command {
	cmd, o := a.stepCommand(gatestep.Add, "Declare a new gate",
		`Declare a new gate in the style of its neighbours. It is alpha and off, unless
--stage or --default says otherwise. A beta gate starts on.`,
		`  gatelog gates add WidgetQuota --description "Limits widgets per team." --owner dev-a --link https://kep.k8s.io/77
  gatelog gates add WidgetQuota --stage beta --default=false --dry-run`)
	flags, gate := cmd.Flags(), &o.request.Gate
	addStageFlag(cmd, "stage", "the first stage (default alpha)", stageFlag{&o.request.Stage, []string{"alpha", "beta", "ga"}})
	o.addStateFlags(cmd)
	flags.StringVar(&gate.Description, "description", "", "what the gate does, as `TEXT` for its comment")
	flags.StringArrayVar(&gate.Links, "link", nil, "the `URL` of its KEP or its issue (repeatable)")
	flags.StringSliceVar(&gate.Owners, "owner", nil, "the `LOGIN` of its owner (repeatable)")
	flags.StringVar(&o.request.Beside, "beside", "", "where there are several lists of gates, join the one that has `GATE`")
	return cmd
}

func (a *app) gatesPromoteCommand() *cobra.Command {
	cmd, o := a.stepCommand(gatestep.Promote, "Take a gate to its next stage",
		`Take a gate from alpha to beta, and turn it on; or from beta to GA, and lock it on.`,
		`  gatelog gates promote WidgetCache
  gatelog gates promote BatchResize --default=false --release 1.6`)
	addStageFlag(cmd, "to", "the new stage (default: the next)", stageFlag{&o.request.Stage, []string{"beta", "ga"}})
	o.addStateFlags(cmd)
	return cmd
}

func (a *app) gatesDeprecateCommand() *cobra.Command {
	cmd, o := a.stepCommand(gatestep.Deprecate, "Deprecate a gate, and say why",
		`Deprecate a gate, and say why in its comment. Its default and its lock stay,
unless --default or --lock says otherwise.`,
		`  gatelog gates deprecate BatchResize --reason "Use WidgetQuota instead."`)
	cmd.Flags().StringVar(&o.request.Reason, "reason", "", "why, and what users should do, as `TEXT`")
	o.addStateFlags(cmd)
	return cmd
}

func (a *app) gatesSetCommand() *cobra.Command {
	cmd, o := a.stepCommand(gatestep.Set, "Change a gate's default or its lock",
		`Change a gate's default or its lock, and keep its stage.`,
		`  gatelog gates set WidgetCache --default=false
  gatelog gates set BatchResize --lock`)
	o.addStateFlags(cmd)
	return cmd
}

func (a *app) gatesCleanCommand() *cobra.Command {
	cmd, _ := a.stepCommand(gatestep.Clean, "Fold the reads of a locked gate",
		`Fold the reads of a locked gate: keep the code for its value, and delete the code
for the other. The gate stays, so that users can still set it.`,
		`  gatelog gates clean StrictSchemas --dry-run`)
	return cmd
}

func (a *app) gatesRemoveCommand() *cobra.Command {
	cmd, _ := a.stepCommand(gatestep.Remove, "Fold a gate's reads, and delete it",
		`Fold the reads of a gate at its default, and delete its declaration and its
entries in lists and dependencies.`,
		`  gatelog gates remove BatchResize`)
	return cmd
}

func (o *gatesStepOptions) addStateFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.VarPF(switchFlag{&o.request.Default}, "default", "", "turn the gate on by default, or with =false off").NoOptDefVal = "true"
	flags.VarPF(switchFlag{&o.request.Lock}, "lock", "", "lock the gate to its default, or with =false do not").NoOptDefVal = "true"
}

// switchFlag is on, off, or left to the command.
type switchFlag struct{ value **bool }

func (switchFlag) Type() string { return "bool" }

func (f switchFlag) String() string {
	if *f.value == nil {
		return ""
	}
	return strconv.FormatBool(**f.value)
}

func (f switchFlag) Set(word string) error {
	on, ok := parseSwitch(word)
	if !ok {
		return errors.New("it must be true, false, on or off")
	}
	*f.value = &on
	return nil
}

func parseSwitch(word string) (on, ok bool) {
	word = strings.ToLower(word)
	return word == "true" || word == "on", slices.Contains([]string{"true", "on", "false", "off"}, word)
}

// joinSwitches turns "--default off" into "--default=off". A flag that can stand alone takes no value after a space.
func joinSwitches(args []string) []string {
	var joined []string
	for i, arg := range args {
		if _, isValue := parseSwitch(arg); isValue && i > 0 && (args[i-1] == "--default" || args[i-1] == "--lock") {
			joined[len(joined)-1] += "=" + arg
			continue
		}
		joined = append(joined, arg)
	}
	return orEmpty(joined)
}

// stageFlag takes one of some stages, in any spelling that a registry does.
type stageFlag struct {
	value   *featuregates.Stage
	allowed []string
}

func (f stageFlag) String() string { return string(*f.value) }
func (f stageFlag) Type() string   { return strings.Join(f.allowed, "|") }

func (f stageFlag) Set(word string) error {
	err := f.value.UnmarshalText([]byte(word))
	if err != nil || !slices.Contains(f.allowed, strings.ToLower(f.String())) {
		return errors.New("it must be " + english.Or(f.allowed))
	}
	return nil
}

func addStageFlag(cmd *cobra.Command, name, usage string, flag stageFlag) {
	cmd.Flags().Var(flag, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.allowed, cobra.ShellCompDirectiveNoFileComp))
}
