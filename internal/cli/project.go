package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/lint/catalog"
	"github.com/gatelog/gatelog/internal/project"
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

func (a *app) inUnconfiguredProject(run job) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p, err := project.Open(cmd.Context(), project.Options{
			Dir:        a.dir,
			ConfigFile: a.configFile,
			RuleNames:  catalog.Names(),
			GitHub:     a.gitHub(),
			Stdin:      a.stdin,
			Log:        project.Log{Info: a.info, Warn: a.warn, Progress: a.progress},
		})
		if err != nil {
			return err
		}
		defer p.Close()
		return run(cmd.Context(), p, args)
	}
}

func (a *app) gitHub() project.GitHub {
	settings := project.GitHub{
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
