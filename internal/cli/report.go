package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/github/actions"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/catalog"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// reportFlags are those of every command that reports findings.
type reportFlags struct {
	outputFlags
	failOn, sarif string
	// toRunner writes a step's summary and outputs whatever the format.
	toRunner bool
}

func (f *reportFlags) add(cmd *cobra.Command) {
	f.outputFlags.add(cmd, "text", "json", "sarif", "github")
	f.failOn = string(lint.Error)
	addChoice(cmd, &f.failOn, "fail-on", "exit with 1 for findings at or above this severity", "error", "warning", "note", "never")
	cmd.Flags().StringVar(&f.sarif, "sarif", "", "also write the findings to a SARIF `FILE`")
}

type reportJSON struct {
	versioned
	lint.Report
}

func newReportJSON(r lint.Report) reportJSON {
	return reportJSON{schema(), lint.Report{Findings: orEmpty(r.Findings), Skipped: orEmpty(r.Skipped)}}
}

// report prints findings, and returns errFindings if they fail the run.
func (a *app) report(f reportFlags, r lint.Report) error {
	return reportWith(a, f, r, newReportJSON(r), appendix{})
}

// appendix is what a command has to say besides its findings.
type appendix struct {
	// text follows the findings.
	text string
	// entry is a changelog entry, which a runner is told of.
	entry string
	// tally ends the last line, after the count of findings.
	tally string
}

// reportWith is report for a command that has more to say. asJSON stands for the whole JSON result.
func reportWith[T any](a *app, f reportFlags, r lint.Report, asJSON T, extra appendix) error {
	if f.sarif != "" {
		if err := a.writeSARIF(outputFlags{file: f.sarif}, r); err != nil {
			return err
		}
	}
	if f.toRunner || f.format == "github" {
		a.tellRunner(r, extra.entry)
	}
	if err := writeReport(a, f, r, asJSON, extra.text); err != nil {
		return err
	}
	for _, skip := range r.Skipped {
		a.infof("skipped %s: %s", skip.Rule, skip.Reason)
	}
	a.info(lint.Tally(r.Findings) + extra.tally)
	if lint.Fails(r.Findings, lint.Severity(f.failOn)) {
		return errFindings
	}
	return nil
}

func writeReport[T any](a *app, f reportFlags, r lint.Report, asJSON T, more string) error {
	if more != "" && len(r.Findings) > 0 {
		more = "\n" + more
	}
	switch f.format {
	case "json":
		return writeJSON(a, f.outputFlags, asJSON)
	case "sarif":
		return a.writeSARIF(f.outputFlags, r)
	case "github":
		return a.write(f.outputFlags, []byte(lint.Annotations(r.Findings)+inert.Unmatched(more)))
	}
	return a.write(f.outputFlags, []byte(lint.Text(r.Findings, f.toStdout() && a.colour())+more))
}

func (a *app) writeSARIF(to outputFlags, r lint.Report) error {
	text, err := lint.SARIF(r.Findings, catalog.Rules(), buildVersion())
	if err != nil {
		return err
	}
	return a.write(to, text)
}

// tellRunner only warns if it fails, since the exit status is for the findings.
func (a *app) tellRunner(r lint.Report, entry string) {
	summaryErr := actions.Append(a.getenv("GITHUB_STEP_SUMMARY"), lint.Markdown(r, entry, actions.MaxSummary))
	outputErr := actions.WriteOutputs(a.getenv("GITHUB_OUTPUT"),
		actions.Output{Name: "errors", Value: strconv.Itoa(lint.Count(r.Findings, lint.Error))},
		actions.Output{Name: "warnings", Value: strconv.Itoa(lint.Count(r.Findings, lint.Warning))},
		actions.Output{Name: "entry", Value: entry})
	if err := errors.Join(summaryErr, outputErr); err != nil {
		a.warn(err)
	}
}

func (a *app) colour() bool {
	return isTerminal(a.stdout) && a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"
}
