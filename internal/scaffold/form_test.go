package scaffold_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/scaffold"
	"github.com/gatelog/gatelog/internal/testutil/property"
	"github.com/gatelog/gatelog/internal/testutil/testproject"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
)

// merged is a squashed pull request of a made-up project.
type merged struct {
	number             int
	kind, scope, words string
	mark               testrepo.Mark
}

func (m merged) title() string {
	if m.scope == "" {
		return m.kind + ": " + m.words
	}
	return fmt.Sprintf("%s(%s): %s", m.kind, m.scope, m.words)
}

// form is how that project writes its changelog, with a script of its own.
type form struct {
	heading, section, bullet, text, credit, order, footer string
	// titles has the section of each type that is listed. With no section, all are in one list.
	titles map[string]string
	gap    string
}

const site = "https://github.com/example/widgets"

func drawForm(t *rapid.T) form {
	pick := func(name string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, name) }
	return form{
		heading: pick("heading", "## VERSION", "# [VERSION]("+site+"/tree/VERSION)", "## Release NUMBER", "## [NUMBER]("+site+"/compare/PREVIOUS...VERSION)"),
		section: pick("section", "### TITLE", "### TITLE:", "**TITLE:**", "TITLE\n-----", ""),
		bullet:  pick("bullet", "- ", "* ", "  * "),
		text:    pick("text", "whole", "bare", "capital", "scoped"),
		credit: pick("credit", "TEXT (#PR)", "TEXT ([#PR]("+site+"/pull/PR) by [@LOGIN](https://github.com/LOGIN))", "TEXT by @LOGIN in "+site+"/pull/PR",
			"[SHORT]("+site+"/commit/HASH) TEXT", "#PR TEXT (@LOGIN)", "TEXT ([#PR]("+site+"/issues/PR)) - ([SHORT]("+site+"/commit/HASH))", "TEXT",
			"TEXT ([#PR]("+site+"/issues/PR))CLOSES"),
		order:  pick("order", "oldest", "newest", "text"),
		footer: pick("footer", "", "\n**All commits**: "+site+"/compare/PREVIOUS...VERSION\n"),
		gap:    pick("gap", "", "\n"),
		titles: rapid.SampledFrom([]map[string]string{
			{"feat": "Features", "fix": "Bug Fixes"},
			{"feat": "Features", "fix": "Bug Fixes", "refactor": "Rework"},
			{"feat": "🚀 Added", "fix": "🐛 Fixed", "chore": "Misc", "ci": "Misc", "refactor": "Misc"},
			{"feat": "Feat", "fix": "Fix", "chore": "Chore", "ci": "Pipelines", "refactor": "Rework"},
		}).Draw(t, "titles"),
	}
}

func kinds() []string { return []string{"feat", "fix", "chore", "ci", "refactor"} }

func (f form) entry(m merged, hash string) string {
	text := map[string]string{"whole": m.title(), "bare": m.words, "capital": strings.ToUpper(m.words[:1]) + m.words[1:], "scoped": m.words}[f.text]
	if f.text == "scoped" && m.scope != "" {
		text = "**" + m.scope + ":** " + text
	}
	login := fmt.Sprintf("dev-%c", 'a'+m.number%3)
	closes := ""
	if m.number%3 != 0 {
		closes = fmt.Sprintf(", closes [#%d](%s/issues/%[1]d)", m.number-90, site)
	}
	return f.bullet + strings.NewReplacer("TEXT", text, "CLOSES", closes, "PR", fmt.Sprint(m.number), "LOGIN", login, "SHORT", hash[:9], "HASH", hash).Replace(f.credit) + "\n"
}

func (f form) release(minor int, changes []merged, history *testrepo.Builder) string {
	changes = slices.Clone(changes)
	switch f.order {
	case "newest":
		slices.Reverse(changes)
	case "text":
		slices.SortFunc(changes, func(a, b merged) int { return cmp.Compare(a.words, b.words) })
	}
	var titles []string
	for _, kind := range kinds() {
		titles = append(titles, f.titles[kind])
	}
	if f.section == "" {
		titles = []string{"all"}
	}
	text := f.heading + "\n"
	for _, title := range slices.DeleteFunc(slices.Compact(titles), func(title string) bool { return title == "" }) {
		if f.section != "" {
			text += "\n" + strings.Replace(f.section, "TITLE", title, 1) + "\n"
		}
		text += f.gap
		for _, m := range changes {
			if own := f.titles[m.kind]; own == title || own != "" && f.section == "" {
				text += f.entry(m, history.ID(m.mark))
			}
		}
	}
	version := func(minor int) string { return fmt.Sprintf("1.%d.0", minor) }
	return strings.NewReplacer("VERSION", "v"+version(minor), "NUMBER", version(minor), "PREVIOUS", "v"+version(minor-1)).Replace(text + f.footer)
}

// Whatever its form, a project's next release comes out as its own script would have written it.
func TestTheNextReleaseIsInTheLearnedForm(t *testing.T) {
	var history testrepo.Builder
	last := history.Commit("Start", nil)
	history.Tag("v1.0.0", last)
	verbs := []string{"tilt", "align", "zoom", "pan", "mend", "spin", "cache"}
	var releases [][]merged
	number := 100
	for minor := 1; minor <= 3; minor++ {
		var changes []merged
		for i := range 4 * len(kinds()) {
			number++
			m := merged{number: number, kind: kinds()[i%5], scope: []string{"", "ui", "", "api"}[(i/5+minor)%4]}
			m.words = fmt.Sprintf("%s the %s widget %d", verbs[number%7], verbs[number*3%7], number*37%101)
			message := fmt.Sprintf("%s (#%d)", m.title(), number)
			if number%3 != 0 {
				message += fmt.Sprintf("\n\nFixes #%d", number-90)
			}
			last = history.Commit(message, nil, last)
			m.mark = last
			changes = append(changes, m)
		}
		history.Tag(fmt.Sprintf("v1.%d.0", minor), last)
		releases = append(releases, changes)
	}
	property.Check(t, 60, func(rt *rapid.T) {
		f := drawForm(rt)
		p := testproject.Build(t, &history)
		source := pulls.Options{File: p.Write("prs.jsonl", savedPulls(slices.Concat(releases...), &history))}
		p.Write("CHANGELOG.md", "# Changelog\n\n"+f.release(2, releases[1], &history)+"\n"+f.release(1, releases[0], &history))
		if _, err := scaffold.Init(t.Context(), p.Project, scaffold.Request{Pulls: source}); err != nil {
			rt.Fatal(err)
		}
		if err := p.LoadConfig(); err != nil {
			rt.Fatal(err)
		}
		request := release.ChangelogRequest{Request: release.Request{Range: "v1.3.0", Pulls: source}, Output: &release.Output{Format: "markdown"}}
		files, err := release.Changelog(t.Context(), p.Project, request)
		if err != nil {
			rt.Fatal(err)
		}
		if got, want := string(files[0].New), f.release(3, releases[2], &history); got != want {
			rt.Fatalf("got\n%s\nwant\n%s\nfrom\n%s\n%s", got, want, p.Read(".gatelog/changelog.md.tmpl"), p.Logged())
		}
	})
}

func savedPulls(changes []merged, history *testrepo.Builder) string {
	var text strings.Builder
	for _, m := range changes {
		title, _ := json.Marshal(m.title()) // a string always encodes
		fmt.Fprintf(&text, `{"number": %d, "title": %s, "body": "", "user": {"login": "dev-%c"}, "merge_commit_sha": %q}`+"\n", m.number, title, 'a'+m.number%3, history.ID(m.mark))
	}
	return text.String()
}
