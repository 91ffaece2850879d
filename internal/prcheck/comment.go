package prcheck

import (
	"context"
	"errors"

	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/project"
)

const allResolved = "\nAll findings are resolved.\n"

// comment only warns if it fails, since the exit status is for the findings.
func comment(ctx context.Context, p *project.Project, number int, result Result) {
	if number == 0 {
		p.Log.Warnf("there is no pull request to comment on yet")
		return
	}
	if err := postComment(ctx, p, number, result); err != nil {
		p.Log.Warnf("could not comment: %w", err)
	}
}

func postComment(ctx context.Context, p *project.Project, number int, result Result) error {
	client, err := p.Home().Client(p.Log)
	if err != nil {
		return err
	}
	if p.GitHub.Token == "" {
		return errors.New("GITHUB_TOKEN is not set")
	}
	text := lint.Markdown(result.Report, result.Entry, github.MaxComment-len(allResolved))
	resolved := len(result.Report.Findings) == 0
	if resolved {
		text += allResolved
	}
	// A pull request that never had a finding gets no comment.
	return client.Comment(ctx, number, text, resolved)
}
