package cli

import (
	"cmp"

	"github.com/gatelog/gatelog/internal/collect"
)

func (p *project) resolveRange(argument, release string) (collect.Range, error) {
	if p.repo == nil {
		return collect.Range{}, p.noRepo
	}
	span, err := collect.ResolveRange(p.repo, argument, release, p.config.Tags.Prefix)
	if err == nil && span.Version == "" && p.config.Release != "" {
		span, err = collect.ResolveRange(p.repo, cmp.Or(argument, "HEAD"), p.config.Release, p.config.Tags.Prefix)
	}
	if err == nil && span.Inferred {
		p.say("the range starts at %s; give FROM..TO for another", cmp.Or(span.Previous, "the first commit, as there is no earlier release"))
	}
	if err == nil && span.Doubt != "" {
		p.warn(span.Doubt)
	}
	return span, err
}

func (p *project) job(span collect.Range, f pullFlags) (collect.Job, error) {
	finder, err := p.finder(f)
	return collect.Job{Repo: p.repo, Config: p.config, Range: span, Finder: finder, RepositoryURL: p.repositoryURL(f.repo), AllowIncomplete: f.allowIncomplete}, err
}
