package render_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
)

func TestWhatATemplateKnowsOfAnEntry(t *testing.T) {
	merge := func(number int, title, author string) changelog.Merge {
		return changelog.Merge{
			PullRequest: changelog.PullRequest{Number: number, Title: title, Author: author},
			Commit:      strings.Repeat(string(rune('0'+number)), 40),
			Message:     title + "  (#" + string(rune('0'+number)) + ")",
			Time:        time.Date(2026, 1, number, 23, 0, 0, 0, time.FixedZone("", -7200)),
			AuthorName:  "Dev <" + author + ">",
		}
	}
	conventions := changelog.DefaultConventions()
	conventions.From = []string{changelog.FromTitles}
	release := changelog.Build(changelog.Input{
		Merges: []changelog.Merge{merge(3, "fix(ui): mend <b> for #9, not `#8`", "dev-a"), merge(1, "feat!: zoom", "helper-bot"), merge(2, "fix: typo", "dev-b")},
		Edits:  []changelog.Edit{{PR: 2, Text: new("spell better")}},
	}, conventions)
	for template, want := range map[string]string{
		`{{range .Entries | sortBy "merged"}}{{.Title}};{{end}}`:                                     "fix(ui): mend &lt;b> for #9, not `#8`;feat!: zoom;fix: spell better;",
		`{{range .Ordinary | sortBy "number" | reverse}}{{.PR}} {{.Hash}};{{end}}`:                   "3 3333333;2 2222222;",
		`{{range .Urgent}}{{.Subject}};{{.Login}};{{.Opener}};{{.CommitURL}}{{end}}`:                 "feat!: zoom  (#1);;helper-bot;https://git.example/a/b/commit/" + strings.Repeat("1", 40),
		`{{range .Urgent}}{{.Merged.Format "Jan 2"}} {{.AuthorName}}{{end}}`:                         "Jan 2 Dev &lt;helper-bot>",
		`{{range .AllSections}}{{.Title}} {{len .Entries}};{{end}}`:                                  "Feature 1;Bug or Regression 2;",
		`{{join .AuthorNames ","}} {{profile "dev-a"}} {{number "api/v1.2.3"}}`:                      "Dev <dev-a>,Dev <dev-b> https://git.example/dev-a 1.2.3",
		`{{range .Entries}}{{if .Scope}}{{linkNumbers "https://x.example/" .Summary}}{{end}}{{end}}`: "Mend &lt;b> for [#9](https://x.example/9), not `#8`",
	} {
		got, err := render.Template("own", template, release, render.Options{Conventions: conventions, RepositoryURL: "https://git.example/a/b"})
		if err != nil || string(got) != want {
			t.Errorf("%s gives %q, %v; want %q", template, got, err, want)
		}
	}
	if _, err := render.Template("own", `{{sortBy "size" .Entries}}`, release, render.Options{}); err == nil || !strings.Contains(err.Error(), "use merged, number") {
		t.Errorf("an unknown key gives %v", err)
	}
}
