package edit_test

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/edit"
	"github.com/gatelog/gatelog/internal/testutil/fakegithub"
)

// typist stands in for a person at an editor. The zero value changes nothing.
type typist struct {
	from, to string
	// exit is what the editor returns.
	exit error

	// file and shown are what it was last given.
	file, shown string
}

func (p *typist) open(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	p.file = file
	p.shown = string(text)
	typed := strings.Replace(p.shown, p.from, p.to, 1)
	return errors.Join(os.WriteFile(file, []byte(typed), 0o600), p.exit)
}

func (p *typist) wantDraftGone(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(p.file); p.file == "" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("want the draft %q gone, got %v", p.file, err)
	}
}

var errCrash = errors.New("the editor crashed")

func TestTheEditorSavesOnlyWhatChanged(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	person := typist{from: "Fixed", to: "Plugged"}
	f.edit(edit.Request{Editor: person.open})
	want := changelog.Edit{PR: 1, Text: new("Plugged a leak."), DoNotPublish: new(false)}
	if diff := cmp.Diff(want, f.saved().Edit, withoutBody); diff != "" {
		t.Error(diff)
	}
	person.wantDraftGone(t)
}

func TestTheEditorShowsTheNoteAsItWouldBePublished(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.edit(edit.Request{Fields: newText})
	for _, number := range []int{1, 2} {
		var person typist
		f.edit(edit.Request{Ref: changelog.Ref{PR: number}, Editor: person.open})
		wantIn(t, person.shown, "Plugged a leak.")
		wantIn(t, person.shown, "bug")
	}
}

func TestAnUntouchedFormMakesNoMap(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	var person typist
	f.edit(edit.Request{Editor: person.open})
	f.wantNoMaps()
	wantIn(t, f.Logged(), "nothing changed")
	person.wantDraftGone(t)
}

func TestAnUntouchedFormBringsAMapUpToDate(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	f.Write(mapFile, "{pr: 1, pr_body: Old., releasenote: {sigs: [node]}}")
	var person typist
	f.edit(edit.Request{Editor: person.open})
	if got := f.saved().Body; got != description {
		t.Errorf("the map records %q", got)
	}
}

func TestAFailedEditIsKeptAndReopened(t *testing.T) {
	for name, first := range map[string]typist{
		"the editor fails":                    {from: "pr: 1", to: "pr: 1 # mine", exit: errCrash},
		"the form does not parse":             {from: "pr: 1", to: "pr: [1"},
		"the form names another pull request": {from: "pr: 1", to: "pr: 2"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, fakegithub.Options{})
			err := f.try(edit.Request{Editor: first.open})
			if err == nil {
				t.Fatal("the edit did not fail")
			}
			wantIn(t, err.Error(), "What you typed is kept in "+first.file)
			f.wantNoMaps()

			second := typist{from: first.to + "\nreleasenote:", to: "pr: 1\nreleasenote:\n  author: dev-b"}
			f.edit(edit.Request{Editor: second.open})
			wantIn(t, second.shown, first.to)
			wantIn(t, f.Logged(), "reopening your unsaved edit of #1")
			wantIn(t, f.Read(mapFile), "author: dev-b")
			second.wantDraftGone(t)
		})
	}
}

func TestAFailureWithNothingTypedKeepsNoDraft(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	person := typist{exit: errCrash}
	err := f.try(edit.Request{Editor: person.open})
	if !errors.Is(err, errCrash) || strings.Contains(err.Error(), "is kept") {
		t.Errorf("got %v", err)
	}
	person.wantDraftGone(t)
}

func TestADraftBelongsToOnePullRequestAndOneFolder(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	first := typist{from: "Fixed", to: "Plugged", exit: errCrash}
	if err := f.try(edit.Request{Editor: first.open}); !errors.Is(err, errCrash) {
		t.Fatalf("got %v", err)
	}
	var other typist
	f.edit(edit.Request{Ref: changelog.Ref{PR: 2}, Editor: other.open})
	wantIn(t, other.shown, "Fixed a leak.")
	f.edit(edit.Request{Maps: []string{t.TempDir()}, Editor: other.open})
	wantIn(t, other.shown, "Fixed a leak.")
}

func TestTheEditorDoesNotOpenWithGitHubOutOfReach(t *testing.T) {
	f := newFixture(t, outOfReach)
	var person typist
	if err := f.try(edit.Request{Editor: person.open}); err == nil || person.file != "" {
		t.Errorf("want an error and no editor, got %v and %q", err, person.file)
	}
}

func TestASecondEditorIsRefused(t *testing.T) {
	f := newFixture(t, fakegithub.Options{})
	first := typist{from: "Fixed", to: "Plugged"}
	var second typist
	f.edit(edit.Request{Editor: func(file string) error {
		err := f.try(edit.Request{Editor: second.open})
		if err == nil || !strings.Contains(err.Error(), "#1 is open in another editor") {
			t.Errorf("the second edit gives %v", err)
		}
		return first.open(file)
	}})
	if got := f.saved().Text; got == nil || *got != "Plugged a leak." {
		t.Errorf("the first edit was saved as %v", got)
	}
}
