package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/testutil/golden"
)

// manualPages returns the paths of the pages that are written by hand.
func manualPages(t *testing.T) []string {
	top, _ := filepath.Glob(projectRoot + "/*.md")
	docs, _ := filepath.Glob(projectRoot + "/docs/*.md")
	if len(top) == 0 || len(docs) == 0 {
		t.Fatal("the manual is missing")
	}
	return slices.DeleteFunc(slices.Concat(top, docs), func(path string) bool { return filepath.Base(path) == "rules.md" })
}

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var (
	// codeBlock captures the words after the opening fence, and the text. Only a fence of four holds another.
	codeBlock = regexp.MustCompile("(?ms)^````(\\w[^\n]*)\n(.*?)^````$|^```(\\w[^\n]*)\n(.*?)^```$")
	fileTitle = regexp.MustCompile(`title="(.+)"`)
	prompt    = regexp.MustCompile(`(?m)^\$ `)
)

// Each page's examples run in order, in a sample project of its own. A block with
// a title is saved under that name, and a console block must show what really happens.
func TestTheManualsExamples(t *testing.T) {
	for _, path := range manualPages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			s := newSample(t)
			golden.Check(t, path, codeBlock.ReplaceAllStringFunc(readPage(t, path), func(block string) string {
				match := codeBlock.FindStringSubmatch(block)
				words, text := match[1]+match[3], match[2]+match[4]
				if title := fileTitle.FindStringSubmatch(words); title != nil {
					s.write(title[1], text)
				}
				if words != "console" {
					return block
				}
				return strings.Replace(block, text, replay(s, text), 1)
			}))
		})
	}
}

// replay runs the commands of a console block. Standard error is shown for those that show it now.
func replay(s *shell, session string) string {
	var replayed strings.Builder
	for _, step := range prompt.Split(session, -1)[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		script := command
		if strings.Contains("\n"+shown, "\ngatelog: ") {
			script = "exec 2>&1\n" + command
		}
		output, hidden, status := s.try("sh", "-c", script)
		if script == command && (status > 1 || strings.Contains(hidden, "warning: ")) {
			s.t.Errorf("the manual hides a failure or a warning of %s:\n%s", command, hidden)
		}
		replayed.WriteString("$ " + command + "\n" + output)
	}
	return replayed.String()
}

var (
	localLink   = regexp.MustCompile(`\]\(([^:()#\s]*)(?:#([^()\s]+))?\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func TestTheManualsLinks(t *testing.T) {
	for _, path := range append(manualPages(t), projectRoot+"/docs/rules.md") {
		for _, link := range localLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(readPage(t, path), ""), -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !slices.Contains(anchorsOf(readPage(t, target)), link[2]) {
				t.Errorf("in %s, %s leads nowhere", filepath.Base(path), link[0])
			}
		}
	}
}

func anchorsOf(page string) []string {
	var anchors []string
	for _, heading := range headingLine.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}
