package release

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/testutil/property"
)

// cycle is a release that is written again and again, with no repository behind it.
type cycle struct {
	t interface {
		Fatalf(string, ...any)
		Helper()
	}
	template string
	parts    Parts
	text     string
	merged   merge.Result
	warnings string
}

// The second has labels for headings, the third prints no numbers, and the fourth is one list.
var templates = []string{
	"",
	"## {{.Version}}\n{{with .Urgent}}\n**Urgent**\n{{range .}}\n* {{.Summary}} {{.Ref}}{{end}}\n{{end}}" +
		"{{range .Sections}}\n**{{.Title}}**\n{{range .Entries}}\n* {{.Summary}} {{.Ref}}{{end}}\n{{end}}",
	"{{with .Highlights}}{{.}}\n\n{{end}}{{len .Notes}} changes.\n{{with .Urgent}}\n## Urgent\n{{range .}}- {{.Summary}}\n{{end}}{{end}}" +
		"{{range .Sections}}\n## {{.Title}} ({{len .Entries}})\n{{range .Entries}}- {{.Summary}}\n{{end}}{{end}}\n_Thanks._\n",
	"## {{.Version}}\n\n{{range .Urgent}}- Urgent: {{.Summary}} {{.Ref}}\n{{end}}{{range .Sections}}{{range .Entries}}- {{.Summary}} {{.Ref}}\n{{end}}{{end}}",
}

func (c *cycle) set(number int, kind, note string) {
	pr := changelog.PullRequest{Number: number, Author: "dev-a", Labels: strings.Fields(kind), Body: "```release-note\n" + note + "\n```"}
	c.remove(number)
	c.parts.Input.Merges = append(c.parts.Input.Merges, changelog.Merge{PullRequest: pr})
}

func (c *cycle) remove(number int) {
	c.parts.Input.Merges = slices.DeleteFunc(c.parts.Input.Merges, func(m changelog.Merge) bool { return m.Number == number })
}

func (c *cycle) try(mode merge.Mode) (string, error) {
	c.parts.Version, c.parts.Previous, c.parts.Conventions = "v1.1.0", "v1.0.0", changelog.DefaultConventions()
	renderer := Renderer{layout: render.Options{}, template: c.template}
	if c.template != "" {
		renderer.templateName = "own"
	}
	text, merged, err := file.Insert([]byte(c.text), mode, file.Release{
		Name:   c.parts.Version,
		Render: func(date time.Time) (merge.Fresh, error) { return renderer.Fresh(c.parts, c.parts.Release(), date) },
		AtTag:  func(string) ([]byte, error) { return nil, nil },
		TagOf:  func(version string) string { return "v" + version },
	})
	c.merged, c.warnings = merged, fmt.Sprint(merged.Warnings)
	return string(text), err
}

// write also checks that a second write changes nothing.
func (c *cycle) write() {
	c.t.Helper()
	first, err := c.try(merge.Keep)
	before, warnings := c.text, c.warnings
	c.text = first
	if second, _ := c.try(merge.Keep); err != nil || second != first {
		c.t.Fatalf("%v: from\n%s\nthe first write gave\n%s\nand the second\n%s", err, before, first, second)
	}
	c.warnings = warnings
}

// fate is what the model knows of one pull request. Each text has the word "pN", so that it can be found.
type fate struct {
	kind, note                         string
	isUrgent, isWritten, isGone        bool
	isDeleted, isReworded, mayBeDouble bool
	// isMapped is set if a map gives the text. If it drops the note, it is deleted too.
	isMapped bool
}

type model struct {
	cycle
	*rapid.T
	fates []*fate
	// typed are the lines that are a person's.
	typed    []string
	isEdited bool
	words    int
}

func (m *model) word() string {
	m.words++
	return fmt.Sprintf("%s%d", rapid.SampledFrom([]string{"Alpha", "Mid", "Zulu"}).Draw(m.T, "word"), m.words)
}

func (m *model) pick(keep func(*fate) bool) (number int, f *fate) {
	var numbers []int
	for i, f := range m.fates {
		if keep(f) {
			numbers = append(numbers, i+1)
		}
	}
	if numbers == nil {
		m.Skip()
	}
	number = rapid.SampledFrom(numbers).Draw(m.T, "pull request")
	return number, m.fates[number-1]
}

func (m *model) save(number int, f *fate) {
	note := f.note
	if f.isUrgent {
		note = "ACTION REQUIRED: " + note
	}
	m.set(number, "kind/"+f.kind, note)
}

func (m *model) linesOf(number int) []string {
	return regexp.MustCompile(fmt.Sprintf(`(?m)^.* p%d\b.*\n`, number)).FindAllString(m.text, -1)
}

// listedOnce picks an entry of the file, and forgets that it was a person's, since they are about to change it.
func (m *model) listedOnce() (line string, f *fate) {
	number, f := m.pick(func(f *fate) bool { return f.isWritten && !f.isDeleted && !f.mayBeDouble })
	lines := m.linesOf(number)
	if len(lines) != 1 {
		m.Skip()
	}
	m.isEdited = true
	return lines[0], f
}

func (m *model) anyLine(pattern string) string {
	lines := regexp.MustCompile(`(?m)^`+pattern+`\n`).FindAllString(strings.TrimPrefix(strings.TrimLeft(m.text, "#"), " v1.1.0\n"), -1)
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Count("\n"+m.text, "\n"+line) > 1 })
	if len(lines) == 0 {
		m.Skip()
	}
	m.isEdited = true
	return rapid.SampledFrom(lines).Draw(m.T, "line")
}

func (m *model) replace(old, text string) {
	m.text = strings.Replace(m.text, "\n"+old, "\n"+text, 1)
}

func (m *model) retype(old, text string) {
	m.replace(old, text)
	m.typed = append(slices.DeleteFunc(m.typed, func(line string) bool { return line == old }), text)
}

func (m *model) actions() map[string]func(*rapid.T) {
	kinds := rapid.SampledFrom([]string{"bug", "feature", "cleanup"})
	isLive := func(f *fate) bool { return !f.isGone && !f.isMapped }
	return map[string]func(*rapid.T){
		"merge": func(t *rapid.T) {
			f := &fate{kind: kinds.Draw(t, "kind"), note: fmt.Sprintf("%s p%d.", m.word(), len(m.fates)+1)}
			m.fates = append(m.fates, f)
			m.save(len(m.fates), f)
		},
		"author rewords": func(*rapid.T) {
			number, f := m.pick(isLive)
			f.note = fmt.Sprintf("%s p%d.", m.word(), number)
			m.save(number, f)
		},
		"author relabels": func(t *rapid.T) {
			number, f := m.pick(isLive)
			f.kind = kinds.Draw(t, "kind")
			m.save(number, f)
		},
		"author makes urgent": func(*rapid.T) {
			number, f := m.pick(func(f *fate) bool { return isLive(f) && !f.isUrgent })
			f.isUrgent, f.mayBeDouble = true, f.isWritten
			m.save(number, f)
		},
		"revert": func(*rapid.T) {
			number, f := m.pick(isLive)
			f.isGone = true
			m.remove(number)
		},
		"bring back": func(*rapid.T) {
			number, f := m.pick(func(f *fate) bool { return f.isGone })
			f.isGone = false
			m.save(number, f)
		},
		"person rewords": func(*rapid.T) {
			line, f := m.listedOnce()
			f.isReworded = true
			m.retype(line, line[:2]+m.word()+" "+line[2:])
		},
		"person deletes": func(*rapid.T) {
			line, f := m.listedOnce()
			f.isDeleted = true
			m.retype(line, "")
		},
		"person moves": func(*rapid.T) {
			line, _ := m.listedOnce()
			if to := m.anyLine(`[-*] .*`); to != line {
				m.replace(line, "")
				m.replace(to, to+line)
			}
		},
		"person adds prose": func(t *rapid.T) {
			after, prose := m.anyLine(`[-*#].*`), rapid.SampledFrom([]string{"%s.\n", "- %s.\n", "#### %s\n", "> %s\n"}).Draw(t, "shape")
			m.typed = append(m.typed, fmt.Sprintf(prose, m.word()))
			m.replace(after, after+"\n"+m.typed[len(m.typed)-1]+"\n")
		},
		"person renames a heading": func(*rapid.T) {
			line := m.anyLine(`(?:##+ |\*\*)[A-Z].*`)
			m.retype(line, regexp.MustCompile(`[A-Z][^*\n]*`).ReplaceAllString(line, m.word()))
		},
		"a map rewords or drops": func(t *rapid.T) {
			number, f := m.pick(func(f *fate) bool { return isLive(f) && !f.isReworded && !f.isDeleted && !f.mayBeDouble })
			f.note, f.isMapped, f.isDeleted = fmt.Sprintf("%s p%d.", m.word(), number), true, rapid.Bool().Draw(t, "drop")
			m.parts.Input.Edits = append(m.parts.Input.Edits, changelog.Edit{PR: number, Text: &f.note, DoNotPublish: new(f.isDeleted)})
			m.writeAndCheck()
		},
		"write with no maps": func(*rapid.T) {
			edits := m.parts.Input.Edits
			m.parts.Input.Edits, m.isEdited = nil, m.isEdited || edits != nil
			m.writeAndCheck()
			m.parts.Input.Edits = edits
		},
		"write": func(*rapid.T) { m.writeAndCheck() },
	}
}

var oneBullet = strings.NewReplacer("\n* ", "\n- ")

func (m *model) writeAndCheck() {
	before := m.text
	m.write()
	fail := func(format string, args ...any) {
		m.Fatalf("%s. From\n%s\nit wrote\n%s", fmt.Sprintf(format, args...), before, m.text)
	}
	for _, line := range m.typed {
		// An item that follows its source to another list takes that list's bullet.
		if !strings.Contains(oneBullet.Replace(m.text), oneBullet.Replace("\n"+line)) {
			fail("%q is lost", line)
		}
	}
	for i, f := range m.fates {
		lines := m.linesOf(i + 1)
		text := strings.Join(lines, "")
		switch {
		case f.isDeleted && !f.mayBeDouble, f.isGone && !f.isReworded:
			if lines != nil {
				fail("#%d is back", i+1)
			}
		case f.isGone:
		case len(lines) != 1 && (len(lines) != 2 || !f.mayBeDouble || !f.isReworded):
			fail("#%d is there %d times", i+1, len(lines))
		case !f.isReworded && !strings.Contains(text, f.note):
			fail("#%d does not say %q", i+1, f.note)
		}
		f.isWritten = f.isWritten || !f.isGone
	}
	if replaced, _ := m.try(merge.Replace); !m.isEdited && replaced != m.text {
		fail("with no hand edits, --replace gives\n%s", replaced)
	}
}

func TestEditsMergesAndWritesInAnyOrder(t *testing.T) {
	property.Check(t, 200, func(t *rapid.T) {
		m := &model{T: t}
		m.t, m.template = t, rapid.SampledFrom(templates).Draw(t, "template")
		actions := m.actions()
		for range 4 {
			actions["merge"](t)
		}
		m.writeAndCheck()
		t.Repeat(actions)
		m.writeAndCheck()
	})
}
