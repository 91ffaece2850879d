package prcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/github/actions"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrWorkingTree is the warning that a pull request from a file is checked against whatever is on disk.
var ErrWorkingTree = errors.New("taking the working tree as the code")

// subject is the pull request to check.
type subject struct {
	pr        changelog.PullRequest
	originals []changelog.PullRequest
	proposal  proposal
	// queued is set in a merge queue, where there is nothing to comment on.
	merged, queued bool
}

func readSubject(ctx context.Context, p *project.Project, r Request) (subject, error) {
	// Standard input can be read only once, so the finder is shared.
	open := sync.OnceValues(func() (*pulls.Finder, error) { return pulls.Open(p.ForPulls(), pulls.Options{File: r.PullsFile}) })
	if r.PullsFile != "" {
		if _, err := open(); err != nil {
			return subject{}, err
		}
	}
	var s subject
	var err error
	switch {
	case r.BodyFile != "":
		s.pr.Number = r.Number
		s.pr.Body, err = readBody(p, r.BodyFile)
	case r.Number != 0 && r.PullsFile != "":
		finder, _ := open()
		s, err = fromFile(ctx, p, finder, r)
	case r.Number != 0:
		s, err = fromGitHub(ctx, p, r.Number)
	case r.Event.Path != "":
		s, err = fromEvent(ctx, p, r.Event)
	case r.Title == "":
		err = ErrWhichPull
	}
	if err != nil {
		return subject{}, err
	}
	s.pr.Title = cmp.Or(r.Title, s.pr.Title)
	s.pr.Labels = append(s.pr.Labels, r.Labels...)
	s.proposal.number = s.pr.Number
	s.proposal.ref = r.Ref
	s.proposal.base = r.Base
	s.proposal.baseBranch = cmp.Or(s.proposal.baseBranch, s.pr.BaseBranch)
	s.originals, err = readOriginals(ctx, open, s.pr)
	if err != nil {
		p.Log.Warnf("judging this backport without its original: %w", err)
	}
	return s, nil
}

func readBody(p *project.Project, name string) (string, error) {
	var text []byte
	var err error
	if name == "-" {
		text, err = textfile.ReadAll("standard input", p.Stdin)
	} else {
		text, err = textfile.Read(name)
	}
	if len(text) > body.MaxSize {
		return "", fmt.Errorf("%s is over the limit of %d MiB for a description; shorten it", name, body.MaxSize>>20)
	}
	return string(text), err
}

func fromFile(ctx context.Context, p *project.Project, finder *pulls.Finder, r Request) (subject, error) {
	pr, err := finder.Get(ctx, r.Number)
	if err != nil {
		return subject{}, err
	}
	merged := pr.MergeCommit != ""
	if !merged && r.Ref == "" {
		p.Log.Warnf("%w of #%d", ErrWorkingTree, pr.Number)
	}
	return subject{pr: pr, merged: merged, proposal: proposal{mergeCommit: pr.MergeCommit}}, nil
}

func fromGitHub(ctx context.Context, p *project.Project, number int) (subject, error) {
	client, err := p.Home().Client(p.Log)
	if err != nil {
		return subject{}, err
	}
	pr, ends, err := client.PullRequest(ctx, number)
	if err != nil {
		return subject{}, fmt.Errorf("reading #%d: %w", number, err)
	}
	where := proposal{headSHA: ends.Head, baseSHA: ends.Base, mergeCommit: pr.MergeCommit}
	return subject{pr: pr, merged: !pr.Unmerged, proposal: where}, nil
}

func fromEvent(ctx context.Context, p *project.Project, e Event) (subject, error) {
	event, err := actions.ReadEvent(e.Name, e.Path)
	if err != nil {
		return subject{}, err
	}
	s := subject{pr: event.PullRequest(), merged: event.IsMerged(), queued: event.Queued}
	// A rerun is given the first run's event, and a queue's event has no description, so GitHub is asked.
	if s.queued || p.GitHub.Token != "" {
		current, err := fromGitHub(ctx, p, s.pr.Number)
		switch {
		case err == nil:
			s.pr = current.pr
			s.merged = s.merged || current.merged
		case s.queued || ctx.Err() != nil:
			return subject{}, err
		default:
			p.Log.Warnf("using the description in the event, which may be out of date: %w", err)
		}
	}
	s.proposal = proposal{
		headSHA:    event.Head.SHA,
		baseSHA:    event.Base.SHA,
		baseBranch: event.Base.Ref,
		checkedOut: e.Name != "pull_request_target",
	}
	if event.IsMerged() {
		s.proposal.mergeCommit = s.pr.MergeCommit
	}
	return s, nil
}

func readOriginals(ctx context.Context, open func() (*pulls.Finder, error), pr changelog.PullRequest) ([]changelog.PullRequest, error) {
	if pr.BackportOf() == nil {
		return nil, nil // so that only a backport needs GitHub
	}
	finder, err := open()
	if err != nil {
		return nil, err
	}
	return finder.Originals(ctx, pr)
}
