// Package scaffold writes the files with which a project starts using gatelog.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/templates"
)

// File is one of the files that a project starts with.
type File struct {
	Name string
	// Exists is set if the project has its own, which Name then names.
	Exists bool
	// Advice says what its own lacks, if anything.
	Advice string

	// template is one of init's own. With none, text is the file.
	template, text string
}

// Request says what the files are made from.
type Request struct {
	// Version is the release of gatelog that the workflow is pinned to, or empty if this build is none.
	Version string
	// Pulls say where the recent pull requests come from.
	Pulls pulls.Options
}

// Init writes the config, the changelog's template, the workflow and the pull request template, except where the project has its own.
func Init(ctx context.Context, p *project.Project, r Request) ([]File, error) {
	if err := p.Folder.NeedRepo(); err != nil {
		return nil, err
	}
	if p.Folder.IsBare() {
		return nil, fmt.Errorf("init needs a working tree, and %w", checkout.ErrBare)
	}
	tree, err := p.Repo.WithAbsent(os.DirFS(p.Folder.Root))
	if err != nil {
		return nil, err
	}
	// Init overwrites nothing, so a broken config must not stop it.
	if p.LoadConfig() != nil {
		p.Config = config.Default()
	}
	known, err := findFacts(p, tree, cmp.Or(r.Version, "main"))
	if err != nil {
		return nil, err
	}
	r.Pulls, err = r.Pulls.Reusable(p.ForPulls())
	if err != nil {
		return nil, err
	}
	known.Notes, err = findConvention(ctx, p, tree, r.Pulls)
	if err != nil {
		return nil, err
	}
	known, form, err := learnForm(ctx, p, tree, r.Pulls, known)
	if err != nil {
		return nil, err
	}
	if len(p.Config.Notes.From) == 0 {
		p.Log.Infof("notes come from %s, since %s; the setting notes.from changes that", known.Notes.From, known.Notes.why)
	}
	workflow := findWorkflow(tree)
	if !workflow.Exists && r.Version == "" {
		p.Log.Infof("this gatelog was not built from a release, so the workflow is not pinned: it follows main, " +
			"which is built on each run; put a release's tag there to have it start in seconds")
	}
	files := slices.Concat([]File{findConfig(p, tree, known)}, form, []File{workflow, findPullRequestTemplate(p, tree, known.Notes)})
	if !files[0].Exists && known.Tags.Components != nil {
		p.Log.Infof("the tags and the folders suggest %s; check them in %s", english.Count(len(known.Tags.Components), "component"), config.FileName)
	}
	var changes []textfile.Change
	for _, file := range files {
		if file.Exists {
			continue
		}
		change, err := file.render(p.Folder.Root, known)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	err = p.Folder.Save(runlog.Silent(), changes...)
	return files, err
}

// findFile looks for a file under each of its names. A new one gets the first.
func findFile(tree fs.FS, template string, names ...string) File {
	for _, name := range names {
		if _, err := fs.Lstat(tree, name); err == nil {
			return File{Name: name, Exists: true}
		}
	}
	return File{Name: names[0], template: template}
}

func findWorkflow(tree fs.FS) File {
	file := findFile(tree, "init-workflow.yaml.tmpl", ".github/workflows/gatelog.yaml", ".github/workflows/gatelog.yml")
	text, _ := textfile.ReadFS(tree, file.Name) // one that cannot be read gets no advice
	if bytes.Contains(text, []byte("concurrency:")) && !bytes.Contains(text, []byte("queue: max")) {
		file.Advice = "delete its concurrency group, or a required check may read a run that the next one cancelled"
	}
	return file
}

func findConfig(p *project.Project, tree fs.FS, known facts) File {
	file := findFile(tree, configTemplate, config.FileName)
	var advice []string
	if len(p.Config.Notes.From) == 0 && known.Notes.From != changelog.FromBlocks {
		advice = append(advice, fmt.Sprintf("add \"notes: {from: [%s]}\" to it, or the check of a pull request will ask for a block", known.Notes.From))
	}
	var components []string
	for _, c := range known.Tags.Components {
		components = append(components, fmt.Sprintf("%s: {path: %s, tagPrefix: %s}", c.Name, c.Path, c.TagPrefix))
	}
	if len(p.Config.Components) == 0 && components != nil {
		advice = append(advice, "the tags suggest \"components: {"+strings.Join(components, ", ")+"}\"")
	}
	if file.Exists {
		file.Advice = strings.Join(advice, "; ")
	}
	return file
}

func findPullRequestTemplate(p *project.Project, tree fs.FS, notes convention) File {
	name, text := pulls.Template(tree)
	if name == "" {
		return File{Name: ".github/pull_request_template.md", template: "init-pull-request.md.tmpl"}
	}
	file := File{Name: name, Exists: true}
	if notes.From == changelog.FromBlocks && !p.Config.Notes.HasBlock(changelog.PullRequest{Body: text}) {
		file.Advice = "add an empty ```" + notes.Tag + " block to it, or every pull request will fail missing-note"
	}
	return file
}

func (f File) render(root string, known facts) (textfile.Change, error) {
	path, err := textfile.Inside(root, f.Name)
	if err != nil {
		return textfile.Change{}, err
	}
	return textfile.Amend(path, func(old []byte) ([]byte, error) {
		switch {
		case old != nil:
			return nil, errors.New("another run has just written it; run init again")
		case f.template == "":
			return []byte(f.text), nil
		}
		return fill(f.template, known)
	})
}

func fill(name string, known facts) ([]byte, error) {
	// A workflow has double braces of its own.
	blank := template.New(name).Delims("[[", "]]").Funcs(template.FuncMap{"join": strings.Join, "list": yamlList, "pairs": yamlPairs})
	parsed, err := blank.ParseFS(templates.FS(), name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Execute(&text, known)
	return text.Bytes(), err
}

// yamlList returns some words as "[a, b]".
func yamlList(words []string) string {
	var written []string
	for _, word := range words {
		written = append(written, yamlWord(word))
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// yamlPairs returns a map as "{a: b, c: d}".
func yamlPairs(values map[string]string) string {
	var written []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		written = append(written, yamlWord(key)+": "+yamlWord(values[key]))
	}
	return "{" + strings.Join(written, ", ") + "}"
}

// yamlWord quotes all but a plain word, since a kind may come from a label.
func yamlWord(word string) string {
	if word == "null" || strings.HasPrefix(word, "-") || strings.ContainsFunc(word, func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') }) {
		return strconv.Quote(word)
	}
	return word
}
