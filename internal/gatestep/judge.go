package gatestep

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/edit/fold"
	"github.com/gatelog/gatelog/internal/gates/export"
	"github.com/gatelog/gatelog/internal/lint"
)

// export brings the config's exports up to date. They go into the draft too, so that nothing which they mend is listed as left.
func (s *step) export() error {
	if s.Kind == Clean || s.source.IsOutside() {
		return nil
	}
	request := export.Request{Gates: gates.Request{Options: gates.Options{Draft: s.source.Draft}, Dated: true}}
	if s.Kind == Remove && !s.Version.IsZero() {
		gate := s.declared[0].Gate
		gate.Specs, gate.Removed = s.declared[0].Dated(), s.Version
		request.Removed = []featuregates.Gate{gate}
	}
	files, err := export.Run(s.project.Whole().Quiet(), request)
	if err != nil {
		return err
	}
	s.exports = files
	for _, file := range files {
		name, isInTree := s.project.Folder.Within(file.Path)
		if !isInTree {
			continue
		}
		if err := s.source.Draft.Replace(name, file.Old, file.New); err != nil {
			return err
		}
	}
	return s.reread()
}

// judge lints the step as `gates lint --base` would. On the way it mends the gate's rows in tables.
func (s *step) judge() error {
	const tables = "stale-table"
	job := s.job
	job.Head = s.tree
	areTablesLinted := job.Facts.Config.Rules[tables] != string(lint.Off)
	if !areTablesLinted {
		job.Facts.Config.Rules = maps.Clone(job.Facts.Config.Rules)
		delete(job.Facts.Config.Rules, tables)
	}
	report, _, err := job.Fix(s.source, func(f lint.Finding) bool { return f.Rule == tables && f.Gate == s.Name && !s.isOthers(f.File) })
	if err != nil {
		return err
	}
	if err := s.refusal(report.Findings); err != nil {
		return err
	}
	for _, f := range report.Findings {
		if f.Severity == lint.Warning {
			s.Left = append(s.Left, fold.Leftover{File: f.File, Line: f.Line, Message: s.adviceFor(f)})
		}
	}
	for _, skip := range report.Skipped {
		s.project.Log.Warnf("%s could not judge the step: %s", skip.Rule, skip.Reason)
	}
	return s.reread()
}

func (s *step) adviceFor(f lint.Finding) string {
	if s.Kind == Add && f.Rule == "unused-gate" {
		return fmt.Sprintf("nothing reads %s yet; put its code behind it", s.Name)
	}
	return fmt.Sprintf("%s [%s]", f.Fault(), f.Rule)
}

// BlockedError is a step that the linter would block.
type BlockedError struct{ Findings []lint.Finding }

func (e BlockedError) Error() string {
	lines := []string{"no file was changed, since the result would fail `gatelog gates lint --base`:"}
	for _, f := range e.Findings {
		lines = append(lines, fmt.Sprintf("%s: %s [%s]", f.File, f.Message, f.Rule))
	}
	return strings.Join(lines, "\n")
}

// IsBy reports whether a rule is among those that block it.
func (e BlockedError) IsBy(rule string) bool {
	return slices.ContainsFunc(e.Findings, func(f lint.Finding) bool { return f.Rule == rule })
}

// refusal leaves out the lines of the findings, which are those of a text that is never saved.
func (s *step) refusal(findings []lint.Finding) error {
	blocking := slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool { return f.Severity != lint.Error })
	if len(blocking) == 0 {
		return nil
	}
	return BlockedError{Findings: blocking}
}
