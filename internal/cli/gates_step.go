package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/edit/fold"
	"github.com/gatelog/gatelog/internal/gatestep"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// gatesStepOptions serve all the commands that change a gate.
type gatesStepOptions struct {
	*app
	request gatestep.Request
	lint    gateLintFlags
	format  string
	dryRun  bool
}

const aboutSteps = `

It also updates stage lines, tables and the config's exports, and writes all of
its files or none. It prints a release note, and the lines that you still have
to change. It exits with 1 if one of those breaks a build. It changes nothing,
and exits with 2, if the result would fail "gates lint --base".`

func (a *app) stepCommand(kind gatestep.Kind, short, long, example string) (*cobra.Command, *gatesStepOptions) {
	o := &gatesStepOptions{app: a, request: gatestep.Request{Kind: kind}, format: "text"}
	cmd := &cobra.Command{
		Use:     string(kind) + " NAME",
		Short:   short,
		Long:    long + aboutSteps,
		Example: example,
		Args:    cobra.ExactArgs(1),
		RunE:    a.inProject(o.run),
	}
	if kind != gatestep.Add {
		cmd.ValidArgsFunction = a.completeGate(&viewFlags{})
	}
	addGateFlags(cmd, &o.lint.gates)
	o.lint.addRelease(cmd)
	addChoice(cmd, &o.format, "format", "the format of the result", "text", "json")
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "print a diff, and write nothing")
	return cmd, o
}

func (o *gatesStepOptions) run(_ context.Context, p *project.Project, args []string) error {
	request, err := o.requestFor(args[0])
	if err != nil {
		return err
	}
	result, err := gatestep.Take(p, request)
	if err != nil {
		return err
	}
	if !o.dryRun {
		if err := o.save(p, result.Files...); err != nil {
			return err
		}
	}
	if err := o.print(p, result); err != nil {
		return err
	}
	if slices.ContainsFunc(result.Left, func(l fold.Leftover) bool { return l.BreaksBuild }) {
		return errFindings
	}
	return nil
}

func (o *gatesStepOptions) requestFor(name string) (gatestep.Request, error) {
	r := o.request
	r.Gate.Name = name
	if r.Kind == gatestep.Set && r.Default == nil && r.Lock == nil {
		return r, errors.New("there is nothing to set; pass --default or --lock")
	}
	if r.Kind == gatestep.Deprecate && strings.TrimSpace(r.Reason) == "" {
		return r, errors.New("users need to know why a gate is deprecated, and what to do; pass --reason TEXT")
	}
	for i, owner := range r.Gate.Owners {
		r.Gate.Owners[i] = strings.TrimPrefix(strings.TrimSpace(owner), "@")
	}
	for _, word := range slices.Concat(r.Gate.Owners, r.Gate.Links) {
		if fields := strings.Fields(word); len(fields) != 1 || fields[0] != word {
			return r, fmt.Errorf("%q is no login or link; give each --owner and --link one word", word)
		}
	}
	var err error
	r.Options, err = o.lint.options()
	return r, err
}

type stepJSON struct {
	versioned
	Gate    string               `json:"gate"`
	Step    gatestep.Kind        `json:"step"`
	Version featuregates.Version `json:"version"`
	From    *featuregates.Spec   `json:"from"`
	To      *featuregates.Spec   `json:"to"`
	Files   []string             `json:"files"`
	Note    string               `json:"note"`
	Left    []fold.Leftover      `json:"left"`
	// Diff is there only for a dry run.
	Diff string `json:"diff,omitempty"`
}

func (o *gatesStepOptions) print(p *project.Project, result gatestep.Result) error {
	files := []string{}
	var diff strings.Builder
	for _, file := range result.Files {
		name := p.Folder.NameOf(file.Path)
		files = append(files, name)
		if o.dryRun {
			before := "a/" + name
			if file.Old == nil {
				before = "/dev/null"
			}
			diff.WriteString(udiff.Unified(before, "b/"+name, string(file.Old), string(file.New)))
		}
	}
	o.summarize(result)
	if o.format == "json" {
		r := o.request
		return writeJSON(o.app, outputFlags{}, stepJSON{schema(), result.Name, r.Kind, result.Version, result.From, result.To, files, result.Note, orEmpty(result.Left), diff.String()})
	}
	parts := []string{diff.String(), inert.CodeBlock("release-note", result.Note) + "\n", leftoverList(result.Left)}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	_, err := fmt.Fprint(o.stdout, inert.Log(strings.Join(parts, "\n")))
	return err
}

func (o *gatesStepOptions) summarize(result gatestep.Result) {
	verb, when := "is", ""
	if o.dryRun {
		verb = "would be"
	}
	if !result.Version.IsZero() {
		when = " in " + result.Version.String()
	}
	switch {
	case o.request.Kind == gatestep.Clean && len(result.Files) == 0:
		o.infof("%s has no reads that can be folded", result.Name)
	case o.request.Kind == gatestep.Clean:
	case result.To == nil:
		o.infof("%s %s removed%s", result.Name, verb, when)
	default:
		o.infof("%s %s %s%s", result.Name, verb, result.To.State(), when)
	}
	if result.Reads > 0 {
		o.infof("`gatelog gates clean %s` replaces its %s in the code with the value", result.Name, english.Count(result.Reads, "check"))
	}
}

func leftoverList(left []fold.Leftover) string {
	var list strings.Builder
	for i, l := range left {
		switch {
		case l.BreaksBuild && i == 0:
			list.WriteString("These stop a build until you change them:\n")
		case !l.BreaksBuild && i == 0:
			list.WriteString("These are left for you:\n")
		case !l.BreaksBuild && left[i-1].BreaksBuild:
			list.WriteString("\nThese are left for you too:\n")
		}
		message := l.Message
		if i > 0 && left[i-1].File == l.File && left[i-1].Message == message {
			message = "likewise"
		}
		list.WriteString(inert.Line(fmt.Sprintf("%s:%d: %s", l.File, l.Line, message)) + "\n")
	}
	return list.String()
}
