package release

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// account tells the user what became of every commit of the range.
func (r *Result) account(p *project.Project) {
	log := p.Log
	r.GateDiff.WarnUnreadable(log)
	for _, doubt := range r.Landed.Doubts {
		log.Warn(doubt)
	}
	r.warnOfNewInstructions(log)
	if r.lacksGoMod {
		log.Info(noGoMod(p))
	}
	if r.Choice.Version != "" {
		log.Infof("the next version is %s, since %s", r.Choice.Version, r.Choice.Reason)
	}
	log.Info(r.commitSummary())
	log.Info(r.noteSummary())
}

func (r *Result) warnOfNewInstructions(log project.Log) {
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

func (r *Result) commitSummary() string {
	pulls := len(r.Landed.Merges)
	for _, omission := range r.Landed.Omitted {
		if omission.Reason == changelog.ReasonUnreadable && omission.PR != 0 {
			pulls++
		}
	}
	commits, inPulls := r.Landed.CountCommits()
	return fmt.Sprintf("%s has %s: %d in %s, %d in none",
		r.Range, english.Count(commits, "commit"), inPulls, english.Count(pulls, "pull request"), commits-inPulls)
}

func (r *Result) noteSummary() string {
	pulls, commits := map[int]bool{}, map[string]bool{}
	for _, note := range r.Notes {
		if note.PR == 0 {
			commits[note.Commit] = true
		} else {
			pulls[note.PR] = true
		}
	}
	summary := english.Count(len(r.Notes), "note") + " from " + english.Count(len(pulls), "pull request")
	if len(commits) > 0 {
		summary += " and " + english.Count(len(commits), "commit")
	}
	if len(r.Omitted) > 0 {
		summary += "; omitted: " + countReasons(r.Omitted)
	}
	if len(r.Gates) > 0 {
		summary += "; " + english.Count(len(r.Gates), "gate change")
	}
	return summary
}

func countReasons(omissions []changelog.Omission) string {
	counts := map[changelog.Reason]int{}
	for _, omission := range omissions {
		counts[omission.Reason]++
	}
	var words []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, fmt.Sprintf("%d %s", counts[reason], reason))
	}
	return strings.Join(words, ", ")
}
