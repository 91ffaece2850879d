package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/edit"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
)

type notesEditOptions struct {
	*app
	request              edit.Request
	kinds, sigs, areas   []string
	text, scope          string
	merge                []int
	drop, actionRequired bool
	changed              func(flag string) bool
}

func (a *app) notesEditCommand() *cobra.Command {
	o := notesEditOptions{app: a}
	cmd := &cobra.Command{
		Use:   "edit PR|COMMIT",
		Short: "Change a note, in an editor or by flags",
		Long: `Change a note, in $VISUAL or $EDITOR or by flags. The change is saved as a map
file, which kubernetes/release's release-notes reads too.`,
		Example: `  gatelog notes edit 1234
  gatelog notes edit 1234 --text "Fixed a crash on start-up." --kind bug
  gatelog notes edit 1234 --merge 1240,1251
  gatelog notes edit 0a1b2c3 --drop`,
		Args: cobra.ExactArgs(1),
		RunE: a.inRelease(o.run),
	}
	a.addPullFlags(cmd, &o.request.Pulls)
	addMapsFlag(cmd, &o.request.Maps)
	addNotesFromFlag(cmd, &o.request.NotesFrom)
	flags := cmd.Flags()
	o.changed = flags.Changed
	flags.StringVar(&o.request.Release, "release", "", "the `VERSION` being built, if the path of the maps depends on it")
	flags.StringVar(&o.text, "text", "", "the new `TEXT`")
	flags.StringSliceVar(&o.kinds, "kind", nil, "the new `KIND`s")
	flags.StringSliceVar(&o.sigs, "sig", nil, "the new `SIG`s")
	flags.StringSliceVar(&o.areas, "area", nil, "the new `AREA`s")
	flags.StringVar(&o.scope, "scope", "", "the new `SCOPE`")
	flags.IntSliceVar(&o.merge, "merge", nil, "credit these other pull requests, by `NUMBER`, in its entry, instead of their own")
	flags.BoolVar(&o.actionRequired, "action-required", false, "put the note in the urgent section; =false takes it out")
	flags.BoolVar(&o.drop, "drop", false, "do not publish the note; =false publishes it again")
	return cmd
}

func (o *notesEditOptions) run(ctx context.Context, p *project.Project, args []string) error {
	ref, err := parseRef(args[0])
	if err != nil {
		return err
	}
	if o.changed("text") && strings.TrimSpace(o.text) == "" {
		return errors.New("--text is empty; to leave the note out, pass --drop")
	}
	if o.changed("merge") && ref.PR == 0 {
		return errors.New("--merge puts pull requests into the entry of another; to join commits, give them the same --text")
	}
	o.request.Ref = ref
	o.request.Fields = o.fields(p.Config.Notes.Labels)
	o.request.Editor = o.runEditor
	return edit.Note(ctx, p, o.request)
}

// fields returns the changes that the flags ask for.
func (o *notesEditOptions) fields(prefixes changelog.Labels) maps.Fields {
	f := maps.Fields{
		Kinds: o.labels("kind", prefixes.Kind, o.kinds),
		SIGs:  o.labels("sig", prefixes.SIG, o.sigs),
		Areas: o.labels("area", prefixes.Area, o.areas),
	}
	if o.changed("text") {
		f.Text = &o.text
	}
	if o.changed("scope") {
		f.Scope = &o.scope
	}
	if o.changed("merge") {
		f.Merge = &o.merge
	}
	// New text is meant to be published, even over NONE.
	if o.changed("text") || o.changed("drop") {
		f.DoNotPublish = &o.drop
	}
	if o.changed("action-required") {
		f.ActionRequired = &o.actionRequired
	}
	return f
}

func (o *notesEditOptions) labels(flag, prefix string, typed []string) *[]string {
	if !o.changed(flag) {
		return nil
	}
	values := []string{}
	for _, name := range typed {
		value, _ := label.Cut(name, prefix)
		values = append(values, value)
	}
	return &values
}
