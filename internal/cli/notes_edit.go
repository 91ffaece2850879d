package cli

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/text/spelling"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

type notesEditOptions struct {
	pulls                    pullFlags
	maps, kinds, sigs, areas []string
	text, release            string
	drop, actionRequired     bool
	changed                  func(flag string) bool
}

func (a *app) notesEditCommand() *cobra.Command {
	var o notesEditOptions
	cmd := &cobra.Command{
		Use:   "edit PR",
		Short: "Change a note, in an editor or by flags",
		Long: `Change a note, in $VISUAL or $EDITOR or by flags. The change is saved as a map
file, which kubernetes/release's release-notes reads too.`,
		Example: `  gatelog notes edit 1234
  gatelog notes edit 1234 --text "Fixed a crash on start-up." --kind bug
  gatelog notes edit 1234 --drop`,
		Args: cobra.ExactArgs(1),
		RunE: a.inProject(o.run),
	}
	o.pulls.add(cmd)
	addMapsFlag(cmd, &o.maps)
	flags := cmd.Flags()
	o.changed = flags.Changed
	flags.StringVar(&o.release, "release", "", "the `VERSION` being built, if the path of the maps depends on it")
	flags.StringVar(&o.text, "text", "", "the new `TEXT`")
	flags.StringSliceVar(&o.kinds, "kind", nil, "the new `KIND`s")
	flags.StringSliceVar(&o.sigs, "sig", nil, "the new `SIG`s")
	flags.StringSliceVar(&o.areas, "area", nil, "the new `AREA`s")
	flags.BoolVar(&o.actionRequired, "action-required", false, "put the note in the urgent section; =false takes it out")
	flags.BoolVar(&o.drop, "drop", false, "do not publish the note; =false publishes it again")
	return cmd
}

func (o *notesEditOptions) run(p *project, args []string) error {
	number, err := parsePullNumber(args[0])
	if err != nil {
		return err
	}
	fields, err := o.fields(p.config.Notes.Labels)
	if err != nil {
		return err
	}
	for _, kind := range *cmp.Or(fields.Kinds, &[]string{}) {
		if known := p.config.Kinds(); !slices.Contains(known, kind) {
			p.say("warning: %q is not a known kind, so it gets a section of its own%s", kind, spelling.Hint(kind, known))
		}
	}
	team, err := p.loadMapsToEdit(o.maps, cmp.Or(o.release, p.config.Release))
	if err != nil {
		return err
	}
	pr, originals, err := o.read(p, number)
	if byFlags := fields != (maps.Fields{}); err != nil && (!byFlags || errors.Is(err, errNoSuchPull) || p.ctx.Err() != nil) {
		return err
	} else if byFlags {
		if pr.Number = number; err != nil {
			p.say("warning: the map will not record the author's note: %v", err)
		}
		return p.saveMap(team, pr, fields)
	}
	return p.editNote(team, pr, collect.Single(pr, originals, maps.Edits(team.maps), p.config.Notes).Notes)
}

func (o *notesEditOptions) fields(names changelog.Labels) (maps.Fields, error) {
	var f maps.Fields
	labels := func(flag, prefix string, values []string) *[]string {
		if !o.changed(flag) {
			return nil
		}
		bare := []string{}
		for _, name := range values {
			value, _ := label.Cut(name, prefix)
			bare = append(bare, value)
		}
		return &bare
	}
	f.Kinds, f.SIGs, f.Areas = labels("kind", names.Kind, o.kinds), labels("sig", names.SIG, o.sigs), labels("area", names.Area, o.areas)
	if o.changed("text") {
		if f.Text = &o.text; strings.TrimSpace(o.text) == "" {
			return f, errors.New("--text is empty; to leave the note out, pass --drop")
		}
	}
	if o.changed("text") || o.changed("drop") {
		f.DoNotPublish = &o.drop
	}
	if o.changed("action-required") {
		f.ActionRequired = &o.actionRequired
	}
	return f, nil
}

func (o *notesEditOptions) read(p *project, number int) (pr changelog.PullRequest, originals []changelog.PullRequest, err error) {
	finder, err := p.finder(o.pulls)
	if err == nil && finder.Source == nil {
		var head string
		if head, err = p.commit("HEAD"); err == nil {
			finder.Source, err = collect.MessageSource(p.repo, head)
		}
	}
	if err != nil {
		return pr, nil, err
	}
	if pr, err = p.pullRequest(finder.Source, number); err != nil {
		return pr, nil, err
	}
	originals, err = collect.Originals(p.ctx, finder.Source, pr)
	return pr, originals, err
}

// loadMapsToEdit is loadMaps for a command that writes, whose folder may be new.
func (p *project) loadMapsToEdit(dirs []string, release string) (teamFiles, error) {
	if len(dirs) > 0 {
		if err := os.MkdirAll(dirs[len(dirs)-1], 0o755); err != nil {
			return teamFiles{}, err
		}
	}
	team, err := p.loadMaps(dirs, release)
	if err == nil && team.dir == "" {
		err = errors.New("this repository is bare; say where the edits go with --maps DIR")
	}
	return team, err
}

func (p *project) saveMap(team teamFiles, pr changelog.PullRequest, fields maps.Fields) error {
	file, err := maps.Update(team.dir, team.maps, pr, fields)
	if err == nil {
		err = p.save([]textfile.Change{file}, false)
	}
	return err
}
