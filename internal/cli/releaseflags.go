package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/collect"
)

// releaseFlags are those of every command that works on the notes of a range.
type releaseFlags struct {
	gates   gateFlags
	pulls   pullFlags
	release string
	filter  collect.Filter
}

func (f *releaseFlags) add(cmd *cobra.Command) {
	f.gates.add(cmd)
	f.pulls.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.release, "release", "", "the `VERSION` being built (default from the tags)")
	flags.StringSliceVar(&f.filter.IncludeLabels, "include-label", nil, "keep only notes with a `LABEL` (repeatable)")
	flags.StringSliceVar(&f.filter.ExcludeLabels, "exclude-label", nil, "leave out notes with a `LABEL` (repeatable)")
	flags.StringArrayVar(&f.filter.IncludePaths, "include-path", nil, "keep only pull requests that change `PATH` (repeatable)")
	flags.StringArrayVar(&f.filter.ExcludePaths, "exclude-path", nil, "leave out pull requests that change only `PATH` (repeatable)")
}

// releaseJob prepares the release that the flags and the range argument name.
func (p *project) releaseJob(f releaseFlags, argument string) (collect.Job, error) {
	span, err := p.resolveRange(argument, f.release)
	if err != nil {
		return collect.Job{}, err
	}
	gates, err := p.gates(f.gates)
	if err != nil {
		return collect.Job{}, err
	}
	for _, paths := range []*[]string{&f.filter.IncludePaths, &f.filter.ExcludePaths} {
		if *paths, err = p.treePaths(*paths); err != nil {
			return collect.Job{}, err
		}
	}
	job, err := p.job(span, f.pulls)
	job.Gates, job.Filter = &gates, f.filter
	return job, err
}

// collect runs a job, and accounts for it on standard error.
func (p *project) collect(job collect.Job) (*collect.Result, error) {
	result, err := job.Run(p.ctx)
	if err != nil {
		return nil, err
	}
	p.warnUnreadable(result.GateDiff.After.Problems)
	for _, doubt := range result.History.Doubts {
		p.say("warning: %s", doubt)
	}
	for line := range strings.SplitSeq(result.Summary(), "\n") {
		p.say("%s", line)
	}
	return result, nil
}
