package release

import (
	"fmt"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// logSummary tells the user in two lines what became of the range, after any warnings.
func (r *Result) logSummary(log runlog.Log) {
	r.GateDiff.WarnUnreadable(log)
	for _, doubt := range r.Landed.Doubts {
		log.Warn(doubt)
	}
	r.warnOfNewInstructions(log)
	for _, o := range r.Omitted {
		if o.IsBreaking && (o.Reason == changelog.ReasonNoNote || o.Reason == changelog.ReasonNoPR) {
			log.Warnf("%s, %q, is marked as breaking and has no note; write one with `gatelog notes edit`", o.Ref(), o.Title)
		}
	}
	if r.Choice.Version != "" {
		log.Infof("the next version is %s, since %s", r.Choice.Version, r.Choice.Reason)
	}
	log.Info(r.summary())
	if len(r.Omitted) > 0 {
		log.Infof("left out %s; `gatelog notes list` names them", countReasons(r.Omitted))
	}
}

func (r *Result) warnOfNewInstructions(log runlog.Log) {
	for i, note := range r.Notes {
		if !note.SinceEdit {
			continue
		}
		edited := "(dropped)"
		if i > 0 && r.Notes[i-1].Ref() == note.Ref() {
			edited = r.Notes[i-1].Text
		}
		log.Warnf("%s has become urgent since its map was written, so the urgent notes have it too; settle that with `gatelog notes edit %d`:\n  map:    %s\n  source: %s",
			note.Ref(), note.PR, inert.Line(edited), inert.Line(note.Text))
	}
}

// summary is as in "v1.4.0..v1.5.0 has 14 pull requests and 12 notes from titles".
func (r *Result) summary() string {
	var parts []string
	if landed := r.Landed.CountPulls(); landed > 0 {
		parts = append(parts, english.Count(landed, "pull request"))
	}
	parts = append(parts, english.Count(len(r.Notes), "note")+" from "+english.List(r.Parts.Conventions.From))
	if len(r.Gates) > 0 {
		parts = append(parts, english.Count(len(r.Gates), "gate change"))
	}
	summary := fmt.Sprintf("%s has %s", r.Range, english.List(parts))
	if r.isGuessed {
		summary += "; pass --notes-from for another source"
	}
	return summary
}

func countReasons(omissions []changelog.Omission) string {
	byReason := map[changelog.Reason]int{}
	for _, omission := range omissions {
		byReason[omission.Reason]++
	}
	var counts []string
	for _, reason := range []struct {
		changelog.Reason
		words string
	}{
		{changelog.ReasonNone, "marked as needing no note"},
		{changelog.ReasonNoNote, "with no note"},
		{changelog.ReasonNoPR, "with no pull request"},
		{changelog.ReasonDuplicate, "listed elsewhere"},
		{changelog.ReasonReverted, "reverted"},
		{changelog.ReasonWithdrawn, "withdrawn"},
		{changelog.ReasonSuppressed, "dropped by an edit"},
		{changelog.ReasonFiltered, "filtered out"},
		{changelog.ReasonUnreadable, "unreadable"},
	} {
		count := byReason[reason.Reason]
		switch {
		case count > 0 && counts == nil:
			counts = append(counts, english.Count(count, "change")+" "+reason.words)
		case count > 0:
			counts = append(counts, fmt.Sprintf("%d %s", count, reason.words))
		}
	}
	return english.List(counts)
}
