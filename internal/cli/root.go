// Package cli is gatelog's command line. A command turns its flags into a
// request, calls one function, and prints the result.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/checkout"
)

// version is set by `make dist`.
var version string

// errFindings ends a command with status 1. What was found is already printed.
var errFindings = errors.New("findings")

// app is a run's streams and environment, and the flags that say which project it works on.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string

	dir, configFile string
	repo, component string
	// apiURL, if set, overrides both endpoints of the environment.
	apiURL  string
	maxWait time.Duration

	// replace lets a result overwrite people's text.
	replace bool
	// repoPath, if set, is the repository of release-notes, which does not move other paths as -C does.
	repoPath string

	// ctx ends at an interrupt.
	ctx      context.Context
	saving   sync.Mutex
	fetching progress
}

// Main runs the program and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv, maxWait: defaultMaxWait}
	status := make(chan int, 1)
	go func() { status <- a.run(ctx, os.Args[1:]) }()
	select {
	case code := <-status:
		return code
	case <-ctx.Done():
	}
	stop() // a second interrupt ends the program at once
	// A read from the terminal cannot be cancelled. Leaving is safe, unless files are being written.
	select {
	case code := <-status:
		return code
	case <-time.After(300 * time.Millisecond):
		a.saving.Lock()
		a.info("interrupted")
		return 2
	}
}

func (a *app) run(ctx context.Context, args []string) int {
	a.ctx = ctx
	root := a.rootCommand()
	root.SetArgs(joinSwitches(markBareWrite(args)))
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return 1
	case ctx.Err() != nil:
		a.info("interrupted")
	default:
		a.info(explain(err))
	}
	return 2
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gatelog",
		Short: "Feature gates and release changelogs for Kubernetes-style projects",
		Long: `gatelog reads feature gates from Go source and release notes from pull
requests, and joins them through git history.

Exit status: 0 done, 1 findings or a failed --check, 2 could not do the job.`,
		Example: `  gatelog gates list
  gatelog changelog v1.4.0..v1.5.0`,
		Version:           buildVersion(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.changeDirectory() },
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.PersistentFlags().StringVarP(&a.dir, "directory", "C", ".", "run as if started in `DIR`")
	root.PersistentFlags().StringVar(&a.configFile, "config", "", "read settings from `FILE`, not from .gatelog.yaml")
	root.PersistentFlags().StringVar(&a.component, "component", "", "work on one of the config's components, by `NAME` (default: the one whose tag is named)")
	root.AddCommand(
		a.changelogCommand(),
		a.nextCommand(),
		a.versionCommand(),
		group("gates", "Read, check, change and export feature gates",
			a.gatesListCommand(), a.gatesShowCommand(), a.gatesUsesCommand(), a.gatesDueCommand(), a.gatesDiffCommand(),
			a.gatesLintCommand(), a.gatesExportCommand(), a.gatesHistoryCommand(),
			a.gatesAddCommand(), a.gatesPromoteCommand(), a.gatesDeprecateCommand(), a.gatesSetCommand(), a.gatesCleanCommand(), a.gatesRemoveCommand()),
		group("notes", "The release team's work on a range",
			a.notesListCommand(), a.notesLintCommand(), a.notesEditCommand(), a.notesImportCommand(), a.notesReviewCommand()),
		a.prCommand(),
		a.upgradeCommand(),
		a.rulesCommand(),
		a.initCommand(),
		a.releaseNotesCommand(),
	)
	a.groupLongHelp(root)
	return root
}

// changeDirectory does as git -C and go -C do, so that every relative path starts there.
func (a *app) changeDirectory() error {
	if a.dir == "" || os.Chdir(a.dir) == nil {
		return nil
	}
	return fmt.Errorf("%s is %w", a.dir, checkout.ErrNoFolder)
}

// group is a command that only holds others. It refuses an unknown one, where
// cobra would print the help and succeed.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	var examples []string
	for _, command := range commands {
		first, _, _ := strings.Cut(command.Example, "\n")
		examples = append(examples, first)
	}
	cmd := &cobra.Command{
		Use:     name,
		Short:   short,
		Example: strings.Join(examples, "\n"),
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(commands...)
	return cmd
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version of gatelog",
		Example: `  gatelog version`,
		Args:    cobra.NoArgs,
		Run:     func(*cobra.Command, []string) { fmt.Fprintln(a.stdout, "gatelog version", buildVersion()) },
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}
