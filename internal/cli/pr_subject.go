package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/github/actions"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// subject is the pull request to check.
type subject struct {
	pr             changelog.PullRequest
	originals      []changelog.PullRequest
	proposal       collect.Proposal
	merged, queued bool
}

func parsePullNumber(text string) (int, error) {
	number, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 32)
	if err != nil || number <= 0 {
		return 0, fmt.Errorf("%q is not the number of a pull request", text)
	}
	return int(number), nil
}

func (o *prOptions) subject(p *project, argument string) (s subject, err error) {
	if argument != "" {
		if s.pr.Number, err = parsePullNumber(argument); err != nil {
			return s, err
		}
	}
	var source collect.Source
	if o.pulls.file != "" {
		finder, err := p.finder(o.pulls)
		if source = finder.Source; err != nil {
			return s, err
		}
	}
	switch {
	case o.body != "":
		s.pr.Body, err = p.readBody(o.body)
	case argument != "" && source != nil:
		s.pr, err = p.pullRequest(source, s.pr.Number)
		s.merged, s.proposal.MergeCommit = s.pr.MergeCommit != "", s.pr.MergeCommit
		if err == nil && !s.merged && o.gates.ref == "" {
			p.say("taking the working tree as the code of #%d; pass --ref for other code", s.pr.Number)
		}
	case argument != "":
		err = o.refresh(p, &s)
	case p.getenv("GITHUB_EVENT_PATH") != "":
		err = o.readEvent(p, &s)
	default:
		err = errors.New("which pull request? Pass its number, or --body FILE for one that is not open yet")
	}
	if err != nil {
		return s, err
	}
	s.pr.Labels = append(s.pr.Labels, o.labels...)
	s.proposal.Number, s.proposal.Ref, s.proposal.Base = s.pr.Number, o.gates.ref, o.base
	s.proposal.BaseBranch = cmp.Or(s.proposal.BaseBranch, s.pr.BaseBranch)
	if s.pr.BackportOf() != nil {
		o.readOriginals(p, &s, source)
	}
	return s, nil
}

func (p *project) readBody(name string) (string, error) {
	read := func() ([]byte, error) { return textfile.Read(name) }
	if name == "-" {
		read = func() ([]byte, error) { return textfile.ReadAll("standard input", p.stdin) }
	}
	text, err := read()
	if len(text) > body.MaxSize {
		return "", fmt.Errorf("%s is over the limit of %d MiB for a description; shorten it", name, body.MaxSize>>20)
	}
	return string(text), err
}

func (o *prOptions) readEvent(p *project, s *subject) error {
	name := p.getenv("GITHUB_EVENT_NAME")
	event, err := actions.ReadEvent(name, p.getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return err
	}
	s.pr, s.queued = event.PullRequest(), event.Queued
	s.merged = event.IsMerged()
	// A rerun is given the first run's event, so the description is asked for again.
	if s.queued || p.token() != "" {
		if err := o.refresh(p, s); err != nil && (s.queued || p.ctx.Err() != nil) {
			return err
		} else if err != nil {
			p.say("warning: using the description in the event, which may be out of date: %v", err)
		}
	}
	s.proposal = collect.Proposal{HeadSHA: event.Head.SHA, BaseSHA: event.Base.SHA, BaseBranch: event.Base.Ref, CheckedOut: name != "pull_request_target"}
	if event.IsMerged() {
		s.proposal.MergeCommit = s.pr.MergeCommit
	}
	return nil
}

func (o *prOptions) refresh(p *project, s *subject) error {
	client, err := p.github(o.pulls, p.warn)
	if err != nil {
		return err
	}
	pr, ends, err := client.PullRequest(p.ctx, s.pr.Number)
	if err != nil {
		return fmt.Errorf("reading #%d: %w", s.pr.Number, err)
	}
	s.pr, s.merged = pr, s.merged || !pr.Unmerged
	s.proposal = collect.Proposal{HeadSHA: ends.Head, BaseSHA: ends.Base, MergeCommit: pr.MergeCommit}
	return nil
}

func (o *prOptions) readOriginals(p *project, s *subject, source collect.Source) {
	var err error
	if source == nil {
		var finder collect.Finder
		finder, err = p.finder(o.pulls)
		source = finder.Source
	}
	if err == nil {
		s.originals, err = collect.Originals(p.ctx, source, s.pr)
	}
	if err != nil {
		p.say("warning: judging this backport without its original: %v", err)
	}
}

var errNoSuchPull = errors.New("there is no such pull request; check its number and --repo")

func (p *project) pullRequest(source collect.Source, number int) (changelog.PullRequest, error) {
	found, failed, err := source.ByNumber(p.ctx, []int{number})
	pr, ok := found[number]
	if err = cmp.Or(err, failed[number]); err == nil && !ok {
		err = errNoSuchPull
	}
	if err != nil {
		return pr, fmt.Errorf("reading #%d: %w", number, err)
	}
	return pr, nil
}
