package cli

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/lint/catalog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/runlog"
)

// job is what a command does, once its project is open.
type job func(ctx context.Context, p *project.Project, args []string) error

// inProject adapts a job to cobra. It loads the project's config.
func (a *app) inProject(run job) func(*cobra.Command, []string) error {
	return a.inUnconfiguredProject(func(ctx context.Context, p *project.Project, args []string) error {
		if err := p.LoadConfig(); err != nil {
			return err
		}
		return run(ctx, p, args)
	})
}

// inRelease is inProject for a job on a release, whose flags have their defaults in the config.
func (a *app) inRelease(run job) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return a.inUnconfiguredProject(func(ctx context.Context, p *project.Project, args []string) error {
			p.BuildsRelease = true
			p.ChangelogFile = namedChangelog(cmd, args)
			if err := p.LoadConfig(); err != nil {
				return err
			}
			if err := applySettings(cmd.Flags(), p.Config.Changelog); err != nil {
				return err
			}
			return run(ctx, p, args)
		})(cmd, args)
	}
}

// applySettings gives each of a command's flags that the user left out the value of its setting.
func applySettings(flags *pflag.FlagSet, c config.Changelog) error {
	values := map[string]string{
		"contributors": strconv.FormatBool(c.Contributors),
		"cumulative":   strconv.FormatBool(c.Cumulative),
		"dependencies": strconv.FormatBool(c.Dependencies),
		"every-commit": strconv.FormatBool(c.EveryCommit),
		"gates":        strconv.FormatBool(c.Gates),
		"prereleases":  strconv.FormatBool(c.Prereleases),
	}
	if c.Source != "" && !flags.Changed("prs") {
		values["source"] = c.Source
	}
	for name, value := range values {
		flag := flags.Lookup(name)
		if flag == nil || flag.Changed {
			continue
		}
		if err := flag.Value.Set(value); err != nil {
			return err
		}
	}
	return nil
}

func namedChangelog(cmd *cobra.Command, args []string) string {
	if cmd.Name() == "import" {
		return firstArg(args)
	}
	name, _ := cmd.Flags().GetString("write") // empty for a command that has no such flag
	return name
}

// namedRefs returns all that the user typed which may be a tag.
func namedRefs(flags *pflag.FlagSet, args []string) []string {
	typed := slices.Clone(args)
	for _, name := range []string{"release", "ref", "base", "at", "start-rev", "end-rev"} {
		if flag := flags.Lookup(name); flag != nil {
			typed = append(typed, flag.Value.String())
		}
	}
	return strings.Fields(strings.NewReplacer("..", " ", "=", " ").Replace(strings.Join(typed, " ")))
}

func (a *app) inUnconfiguredProject(run job) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p, err := project.Open(cmd.Context(), project.Options{
			Dir:        cmp.Or(a.repoPath, "."),
			ConfigFile: a.configFile,
			Component:  a.component,
			Refs:       namedRefs(cmd.Flags(), args),
			RuleNames:  catalog.Names(),
			GitHub:     a.gitHub(),
			Saving:     &a.saving,
			Stdin:      a.stdin,
			Log:        runlog.Log{Info: a.info, Warn: a.warn, Progress: a.progress},
		})
		if err != nil {
			return err
		}
		defer p.Folder.Close()
		return run(cmd.Context(), p, args)
	}
}

func (a *app) gitHub() hosting.Settings {
	settings := hosting.Settings{
		Repo:       a.repo,
		RunnerRepo: a.getenv("GITHUB_REPOSITORY"),
		Token:      cmp.Or(a.getenv("GITHUB_TOKEN"), a.getenv("GH_TOKEN")),
		ServerURL:  a.getenv("GITHUB_SERVER_URL"),
		APIURL:     a.getenv("GITHUB_API_URL"),
		GraphQLURL: a.getenv("GITHUB_GRAPHQL_URL"),
		MaxWait:    a.maxWait,
	}
	if a.apiURL != "" {
		settings.APIURL = a.apiURL
		settings.GraphQLURL = ""
	}
	return settings
}
