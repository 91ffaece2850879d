// Package scaffold writes the files with which a project starts using gatelog.
package scaffold

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/templates"
)

// Project is what is known of a repository.
type Project struct {
	Files fs.FS
	Gates featuregates.Registry
	// ActionRef is the version of gatelog that the workflow uses.
	ActionRef string
}

// File is one file to write.
type File struct {
	Name string
	Text []byte
	// Exists is set if the project has its own, which Name then names.
	Exists bool
	// Advice says what its own lacks, if anything.
	Advice string
}

type facts struct {
	ActionRef                   string
	Gates, Linked               int
	GateDirs, KubernetesExports []string
	HasKEPs                     bool
}

// Files returns the config, the workflow and the pull request template.
func Files(p Project) ([]File, error) {
	files := []File{{Name: config.FileName}, {Name: ".github/workflows/gatelog.yaml"}, {Name: ".github/pull_request_template.md"}}
	known := p.facts()
	for i, name := range []string{"init-config.yaml.tmpl", "init-workflow.yaml.tmpl", "init-pull-request.md.tmpl"} {
		parsed, err := template.New(name).Delims("[[", "]]").Funcs(template.FuncMap{"join": strings.Join}).ParseFS(templates.FS(), name)
		if err != nil {
			return nil, err
		}
		var out bytes.Buffer
		if err := parsed.Execute(&out, known); err != nil {
			return nil, err
		}
		files[i].Text = out.Bytes()
		for _, spelling := range []string{files[i].Name, strings.Replace(files[i].Name, "/gatelog.yaml", "/gatelog.yml", 1)} {
			if _, err := fs.Lstat(p.Files, spelling); err == nil {
				files[i].Name, files[i].Exists = spelling, true
			}
		}
	}
	if name, text := collect.PullRequestTemplate(p.Files); name != "" {
		if files[2] = (File{Name: name, Exists: true}); !strings.Contains(text, "```release-note") {
			files[2].Advice = "add an empty ```release-note block to it, or every pull request will fail missing-note"
		}
	}
	return files, nil
}

func (p Project) facts() facts {
	f := facts{ActionRef: p.ActionRef, Gates: len(p.Gates.Gates)}
	for _, gate := range p.Gates.Gates {
		f.Linked += min(1, len(gate.Links))
		f.GateDirs = append(f.GateDirs, path.Dir(gate.File))
	}
	f.GateDirs = slices.Compact(slices.Sorted(slices.Values(f.GateDirs)))
	keps, _ := fs.Glob(p.Files, "keps/*/kep.yaml") // the patterns are valid
	f.HasKEPs = keps != nil
	for depth := range 4 {
		lists, _ := fs.Glob(p.Files, strings.Repeat("*/", depth)+"versioned_feature_list.yaml")
		f.KubernetesExports = append(f.KubernetesExports, slices.DeleteFunc(lists, func(name string) bool { return strings.HasPrefix(name, "vendor/") })...)
	}
	return f
}
