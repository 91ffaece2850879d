package cli

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type nextOptions struct {
	*app
	request         release.NextRequest
	output          outputFlags
	gates, ifNeeded bool
	changed         func(flag string) bool
}

func (a *app) nextCommand() *cobra.Command {
	o := nextOptions{app: a}
	cmd := &cobra.Command{
		Use:   "next [BRANCH|FROM..TO]",
		Short: "Print the version that the changes call for, and why",
		Long: `Print the version that the changes call for. The reason goes to standard error.

It is a patch on a release branch. Elsewhere it is a minor version if the project
has release branches, or the range has a feature, an urgent note or a gate change.`,
		Example: `  gatelog next
  gatelog next release-1.4 --format json
  gatelog next --pre rc --if-needed
  git tag "$(gatelog next --component api)"`,
		Args: oneRange,
		RunE: a.inRelease(o.run),
	}
	a.addContentFlags(cmd, &o.request.Request)
	cmd.Flags().StringVar(&o.request.Stage, "pre", "", "print the version's next pre-release of a `STAGE`, such as alpha, beta or rc")
	cmd.Flags().BoolVar(&o.ifNeeded, "if-needed", false, "print nothing if there is no note and no gate change to release")
	cmd.Flags().BoolVar(&o.gates, "gates", true, "count the changes to gates")
	o.changed = cmd.Flags().Changed
	o.output.add(cmd, "text", "json")
	return cmd
}

type nextJSON struct {
	versioned
	Version  string `json:"version"`
	Previous string `json:"previous"`
	Step     string `json:"step"`
	Reason   string `json:"reason"`
	// Notes lets a script tell that there is nothing to announce.
	Notes int `json:"notes"`
}

func (o *nextOptions) run(ctx context.Context, p *project.Project, args []string) error {
	r := o.request
	r.Range = firstArg(args)
	r.SkipGates = !o.gates
	if o.changed("pre") && r.Stage == "" || strings.ContainsFunc(r.Stage, func(c rune) bool { return c > unicode.MaxASCII || !unicode.IsLetter(c) }) {
		return fmt.Errorf("--pre takes a word such as rc, and not %q; gatelog adds the number", r.Stage)
	}
	next, err := release.Next(ctx, p, r)
	if err != nil {
		return err
	}
	if o.ifNeeded && !next.IsNeeded {
		p.Log.Info("there is no note and no gate change to release")
		return o.write(o.output, []byte{})
	}
	if o.output.format == "text" {
		return o.write(o.output, []byte(inert.Line(next.Version)+"\n"))
	}
	return writeJSON(o.app, o.output, nextJSON{
		versioned: schema(),
		Version:   next.Version,
		Previous:  next.Previous,
		Step:      next.Step,
		Reason:    next.Reason,
		Notes:     next.Notes,
	})
}
