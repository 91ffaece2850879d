package cli

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/review"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type notesReviewOptions struct {
	*app
	request review.Request
}

func (a *app) notesReviewCommand() *cobra.Command {
	o := notesReviewOptions{app: a}
	cmd := &cobra.Command{
		Use:   "review [FROM..TO]",
		Short: "Step through the notes that are new or have changed",
		Long: `Step through the notes that are new, or have changed since they were last
reviewed. Each answer is saved at once, beside the maps: commit that folder.`,
		Example: `  gatelog notes review
  gatelog notes review v1.4.0..HEAD --sig node`,
		Args: oneRange,
		RunE: a.inRelease(o.run),
	}
	a.addReleaseFlags(cmd, &o.request.Request)
	cmd.Flags().StringVar(&o.request.SIG, "sig", "", "review only the notes of one `SIG`")
	return cmd
}

func (o *notesReviewOptions) run(ctx context.Context, p *project.Project, args []string) error {
	o.request.Range = firstArg(args)
	o.request.Editor = o.runEditor
	session, err := review.Start(ctx, p, o.request)
	if err != nil {
		return err
	}
	answers := bufio.NewScanner(o.stdin)
	reviewed := 0
	for i, item := range session.Pending {
		o.show(session, i)
		answer, err := o.decide(session, item, answers)
		if err != nil {
			return err
		}
		if answer == "quit" {
			break
		}
		if answer != "skip" {
			reviewed++
		}
	}
	o.infof("reviewed %s; %d left", english.Count(reviewed, "note"), len(session.Pending)-reviewed)
	return nil
}

func (o *notesReviewOptions) show(session *review.Session, i int) {
	item := session.Pending[i]
	notes, diff := session.Show(item)
	heading := fmt.Sprintf("[%d/%d] %s %s", i+1, len(session.Pending), item.Ref(), inert.Line(item.Title+" "+item.URL))
	fmt.Fprint(o.stdout, inert.Log("\n"+heading+"\n\n"+notes+"\n"+diff))
	fmt.Fprint(o.stdout, lint.Text(session.Findings(item), o.colour()))
}

// decide asks until it has an answer that it could carry out.
func (o *notesReviewOptions) decide(session *review.Session, item review.Item, answers *bufio.Scanner) (string, error) {
	for {
		fmt.Fprint(o.stdout, "[a]ccept, [e]dit, [d]rop, [s]kip, [q]uit? ")
		if !answers.Scan() {
			fmt.Fprintln(o.stdout)
			return "quit", answers.Err()
		}
		switch answer := spellOut(answers.Text()); answer {
		case "accept":
			return answer, session.Accept(item)
		case "drop":
			return answer, session.Drop(item)
		case "skip", "quit":
			return answer, nil
		case "edit":
			err := session.Edit(item)
			if err == nil {
				return answer, nil
			}
			o.info(explain(err))
		default:
			fmt.Fprintln(o.stdout, "Type a (or y) to accept the note as it is, e to edit it, d to leave it out, s to decide later, or q to stop.")
		}
	}
}

// spellOut returns the answer that starts with what was typed, or "". A "no" could mean three of them.
func spellOut(typed string) string {
	typed = strings.ToLower(strings.TrimSpace(typed))
	if typed == "y" || typed == "yes" {
		return "accept"
	}
	for _, answer := range []string{"accept", "edit", "drop", "skip", "quit"} {
		if typed != "" && strings.HasPrefix(answer, typed) {
			return answer
		}
	}
	return ""
}
