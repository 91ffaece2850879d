package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/github/actions"
	"github.com/gatelog/gatelog/internal/lint"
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
	return reportJSON{schema(), lint.Report{Findings: append([]lint.Finding{}, r.Findings...), Skipped: append([]lint.Skip{}, r.Skipped...)}}
}

// report prints findings, and returns errFindings if they fail the run.
func (a *app) report(f reportFlags, r lint.Report) error {
	return reportWith(a, f, r, newReportJSON(r), appendix{})
}

// appendix follows the findings. entry is a changelog entry, which a runner is also told.
type appendix struct{ text, entry string }

// reportWith is report for a command that has more to say. asJSON stands for the whole JSON result.
func reportWith[T any](a *app, f reportFlags, r lint.Report, asJSON T, extra appendix) error {
	var sarif []byte
	var err error
	if f.sarif != "" || f.format == "sarif" {
		sarif, err = lint.SARIF(r.Findings, allRules(), buildVersion())
	}
	if err == nil && f.sarif != "" {
		err = a.write(outputFlags{file: f.sarif}, sarif)
	}
	if err != nil {
		return err
	}
	if f.toRunner || f.format == "github" {
		a.tellRunner(r, extra.entry)
	}
	more := extra.text
	if more != "" && len(r.Findings) > 0 {
		more = "\n" + more
	}
	switch f.format {
	case "json":
		err = writeJSON(a, f.outputFlags, asJSON)
	case "sarif":
		err = a.write(f.outputFlags, sarif)
	case "github":
		err = a.write(f.outputFlags, []byte(lint.Annotations(r.Findings)+more))
	default:
		err = a.write(f.outputFlags, []byte(lint.Text(r.Findings, f.toStdout() && a.colour())+more))
	}
	if err != nil {
		return err
	}
	for _, skip := range r.Skipped {
		a.say("skipped %s: %s", skip.Rule, skip.Reason)
	}
	a.say("%s", lint.Tally(r.Findings))
	if lint.Fails(r.Findings, lint.Severity(f.failOn)) {
		return errFindings
	}
	return nil
}

// tellRunner only warns if it fails, since the exit status is for the findings.
func (a *app) tellRunner(r lint.Report, entry string) {
	count := func(severity lint.Severity) string { return strconv.Itoa(lint.Count(r.Findings, severity)) }
	err := errors.Join(
		actions.Append(a.getenv("GITHUB_STEP_SUMMARY"), lint.Markdown(r, entry, actions.MaxSummary)),
		actions.WriteOutputs(a.getenv("GITHUB_OUTPUT"),
			actions.Output{Name: "errors", Value: count(lint.Error)}, actions.Output{Name: "warnings", Value: count(lint.Warning)}, actions.Output{Name: "entry", Value: entry}),
	)
	if err != nil {
		a.warn(err.Error())
	}
}

func (a *app) colour() bool {
	return isTerminal(a.stdout) && a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"
}
