package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/notes/maps"
)

// releaseFlags are those of every command that works on the notes of a range.
type releaseFlags struct {
	gates   gateFlags
	pulls   pullFlags
	release string
	maps    []string
	filter  collect.Filter
	// editing is set by a command that writes maps.
	editing bool
}

func (f *releaseFlags) add(cmd *cobra.Command) {
	f.gates.add(cmd)
	f.pulls.add(cmd)
	addMapsFlag(cmd, &f.maps)
	flags := cmd.Flags()
	flags.StringVar(&f.release, "release", "", "the `VERSION` being built (default from the tags)")
	flags.StringSliceVar(&f.filter.IncludeLabels, "include-label", nil, "keep only notes with a `LABEL` (repeatable)")
	flags.StringSliceVar(&f.filter.ExcludeLabels, "exclude-label", nil, "leave out notes with a `LABEL` (repeatable)")
	flags.StringArrayVar(&f.filter.IncludePaths, "include-path", nil, "keep only pull requests that change `PATH` (repeatable)")
	flags.StringArrayVar(&f.filter.ExcludePaths, "exclude-path", nil, "leave out pull requests that change only `PATH` (repeatable)")
}

// releaseJob prepares the release that the flags and the range argument name.
func (p *project) releaseJob(f releaseFlags, argument string) (job collect.Job, team teamFiles, err error) {
	span, err := p.resolveRange(argument, f.release)
	if err != nil {
		return job, team, err
	}
	gates, err := p.gates(f.gates)
	if err != nil {
		return job, team, err
	}
	load := p.loadMaps
	if f.editing {
		load = p.loadMapsToEdit
	}
	if team, err = load(f.maps, span.Version); err != nil {
		return job, team, err
	}
	for _, paths := range []*[]string{&f.filter.IncludePaths, &f.filter.ExcludePaths} {
		if *paths, err = p.treePaths(*paths); err != nil {
			return job, team, err
		}
	}
	job, err = p.job(span, f.pulls)
	job.Gates, job.Filter, job.Edits = &gates, f.filter, maps.Edits(team.maps)
	return job, team, err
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
