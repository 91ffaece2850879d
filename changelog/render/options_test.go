package render_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
)

type renderer func(changelog.Release, render.Options) ([]byte, error)

var renderers = map[string]renderer{
	"Markdown": render.Markdown,
	"HTML":     render.HTML,
	"RelNotes": render.RelNotes,
	"Template": func(release changelog.Release, o render.Options) ([]byte, error) {
		return render.Template("own", `{{.Headings.Urgent}} {{spell "api"}}`, release, o)
	},
}

func sampleRelease(conventions changelog.Conventions) changelog.Release {
	merge := func(number int, note string, labels ...string) changelog.Merge {
		description := "```release-note\n" + note + "\n```"
		return changelog.Merge{PullRequest: changelog.PullRequest{Number: number, Body: description, Labels: labels}}
	}
	return changelog.Build(changelog.Input{Merges: []changelog.Merge{
		merge(1, "fixed a crash.", "kind/bug", "sig/api-machinery", "lgtm"),
		merge(2, "Action required: renamed a flag."),
		merge(3, "Something else."),
	}}, conventions)
}

func TestZeroValuesAreTheDefaults(t *testing.T) {
	defaults := changelog.DefaultConventions()
	for name, renderWith := range renderers {
		want, err := renderWith(sampleRelease(defaults), render.Options{Conventions: defaults})
		if err != nil {
			t.Fatal(err)
		}
		got, err := renderWith(sampleRelease(changelog.Conventions{}), render.Options{})
		if err != nil || string(got) != string(want) {
			t.Errorf("%s: %v\n got %s\nwant %s", name, err, got, want)
		}
	}
}

func TestPartialConventionsLeaveNoHeadingEmpty(t *testing.T) {
	conventions := changelog.Conventions{Sections: []changelog.Section{{Title: "Fixes", Kinds: []string{"bug"}}}}
	text, err := render.Markdown(sampleRelease(changelog.Conventions{}), render.Options{Conventions: conventions})
	for _, want := range []string{"## Urgent Upgrade Notes\n", "### Fixes\n", "### Uncategorized\n"} {
		if err != nil || !strings.Contains(string(text), want) {
			t.Errorf("no %q: %v\n%s", want, err, text)
		}
	}
}

func TestWrongOptionsAreErrors(t *testing.T) {
	wrong := map[string]render.Options{
		`GroupBy is "SIG"`:  {GroupBy: "SIG"},
		`Shipped is "hide"`: {Conventions: changelog.Conventions{Shipped: "hide"}},
	}
	for want, options := range wrong {
		for name, renderWith := range renderers {
			text, err := renderWith(changelog.Release{}, options)
			if text != nil || err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %q and %v, want the error %q", name, text, err, want)
			}
		}
	}
}
