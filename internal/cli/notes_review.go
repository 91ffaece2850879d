package cli

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/notes/review"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type notesReviewOptions struct {
	releaseFlags
	sig string
}

func (a *app) notesReviewCommand() *cobra.Command {
	var o notesReviewOptions
	cmd := &cobra.Command{
		Use:   "review [FROM..TO]",
		Short: "Step through the notes that are new or have changed",
		Long: `Step through the notes that are new, or have changed since they were last
reviewed. Each answer is saved at once, beside the maps: commit that folder.`,
		Example: `  gatelog notes review
  gatelog notes review v1.4.0..HEAD --sig node`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(o.run),
	}
	o.add(cmd)
	cmd.Flags().StringVar(&o.sig, "sig", "", "review only the notes of one `SIG`")
	return cmd
}

// reviewer is one sitting.
type reviewer struct {
	*project
	mapDirs  []string
	team     teamFiles
	result   *collect.Result
	written  []changelog.Note
	findings []lint.Finding
	answers  *bufio.Scanner
}

func (o *notesReviewOptions) run(p *project, args []string) error {
	o.editing = true
	job, team, err := p.releaseJob(o.releaseFlags, firstArg(args))
	if err != nil {
		return err
	}
	job.SkipDependencies = true
	result, err := p.collect(job)
	if err != nil {
		return err
	}
	r := reviewer{
		project: p, mapDirs: o.maps, team: team, result: result, written: result.WithEdits(nil).Notes,
		findings: p.lintNotes(result, team.maps), answers: bufio.NewScanner(p.stdin),
	}
	sig, _ := label.Cut(o.sig, p.config.Notes.Labels.SIG)
	queue, err := r.pending(sig)
	if err != nil {
		return err
	}
	left := len(queue)
	for i, item := range queue {
		r.show(item, i+1, len(queue))
		answer, err := r.decide(item.pr)
		if err != nil {
			return err
		}
		if answer == "quit" {
			break
		} else if answer != "skip" {
			left--
		}
	}
	p.say("reviewed %s; %d left", english.Count(len(queue)-left, "note"), left)
	return nil
}

type reviewItem struct {
	pr   changelog.PullRequest
	last *review.Record
}

func (r *reviewer) record(pr int) review.Record {
	return review.NewRecord(pr, r.written, r.result.Notes)
}

func (r *reviewer) notes(pr int) []changelog.Note {
	return slices.DeleteFunc(slices.Clone(r.result.Notes), func(n changelog.Note) bool { return n.PR != pr })
}

func (r *reviewer) pending(sig string) ([]reviewItem, error) {
	var queue []reviewItem
	for _, pr := range r.result.History.Pulls {
		if !slices.ContainsFunc(r.result.Notes, func(n changelog.Note) bool { return n.PR == pr.Number && (sig == "" || slices.Contains(n.SIGs, sig)) }) {
			continue
		}
		last, err := review.Load(r.team.dir, pr.Number)
		if err != nil {
			return nil, err
		}
		if last == nil || !last.Same(r.record(pr.Number)) {
			queue = append(queue, reviewItem{pr: pr, last: last})
		}
	}
	return queue, nil
}

func (r *reviewer) show(item reviewItem, position, total int) {
	now := r.record(item.pr.Number)
	written, published := review.Describe(now.Written), review.Describe(now.Published)
	text := fmt.Sprintf("\n[%d/%d] #%d %s\n", position, total, item.pr.Number, inert.Line(item.pr.Title+" "+item.pr.URL)) + "\n" + published + "\n"
	switch {
	case item.last == nil:
		text += udiff.Unified("as written", "as edited", written, published)
	case review.Describe(item.last.Written) != written:
		text += udiff.Unified("as written at the last review", "as written now", review.Describe(item.last.Written), written)
	default:
		text += udiff.Unified("at the last review", "now", review.Describe(item.last.Published), published)
	}
	findings := slices.DeleteFunc(slices.Clone(r.findings), func(f lint.Finding) bool { return f.PR == nil || *f.PR != item.pr.Number })
	fmt.Fprint(r.stdout, inert.Log(text), lint.Text(findings, r.colour()))
}

// decide asks until it has an answer that it could carry out.
func (r *reviewer) decide(pr changelog.PullRequest) (string, error) {
	choices := []string{"accept", "edit", "drop", "skip", "quit"}
	for {
		fmt.Fprint(r.stdout, "[a]ccept, [e]dit, [d]rop, [s]kip, [q]uit? ")
		if !r.answers.Scan() {
			fmt.Fprintln(r.stdout)
			return "quit", r.answers.Err()
		}
		typed := strings.ToLower(strings.TrimSpace(r.answers.Text()))
		i := slices.IndexFunc(choices, func(choice string) bool { return typed != "" && strings.HasPrefix(choice, typed) })
		if i < 0 {
			continue
		}
		var err error
		switch choices[i] {
		case "skip", "quit":
			return choices[i], nil
		case "edit":
			if err := r.editNote(r.team, pr, r.notes(pr.Number)); err != nil {
				r.say("%v", err)
				continue
			}
		case "drop":
			err = r.saveMap(r.team, pr, maps.Fields{DoNotPublish: new(true)})
		default:
			if slices.ContainsFunc(r.findings, func(f lint.Finding) bool { return f.Rule == "stale-map" && *f.PR == pr.Number }) {
				err = r.saveMap(r.team, pr, maps.Fields{})
			}
		}
		if err == nil && choices[i] != "accept" {
			r.team, err = r.loadMaps(r.mapDirs, r.result.Version)
			r.result.Notes = r.result.WithEdits(maps.Edits(r.team.maps)).Notes
		}
		if err != nil {
			return "", err
		}
		return choices[i], r.record(pr.Number).Save(r.team.dir)
	}
}
