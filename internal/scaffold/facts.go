package scaffold

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/learn"
	"github.com/gatelog/gatelog/internal/project"
)

// facts are what the templates are told of a project.
type facts struct {
	ActionRef string
	Notes     convention
	// Gates counts the gates, and Linked those that have a link.
	Gates, Linked int
	GateDirs      []string
	// KubernetesExports are the files in the format of Kubernetes' list of gates.
	KubernetesExports []string
	HasKEPs           bool
	Tags              tagging
	// HasChangelogFolder is set if releases are written into the folder CHANGELOG.
	HasChangelogFolder bool
	// Form is that of the project's changelog, if it could be learned. FormFile is where its template goes.
	Form     *learn.Form
	FormFile string
}

func findFacts(p *project.Project, tree fs.FS, actionRef string) (facts, error) {
	// The config's paths may be wrong, and init must work all the same.
	loaded, err := gates.Load(p, gates.Request{Options: gates.Options{Paths: []string{}}})
	if err != nil {
		return facts{}, err
	}
	f := facts{ActionRef: actionRef, Gates: len(loaded.Gates)}
	for _, gate := range loaded.Gates {
		if len(gate.Links) > 0 {
			f.Linked++
		}
		f.GateDirs = append(f.GateDirs, path.Dir(gate.File))
	}
	slices.Sort(f.GateDirs)
	f.GateDirs = slices.Compact(f.GateDirs)
	keps, _ := fs.Glob(tree, "keps/*/kep.yaml") // the pattern is valid
	f.HasKEPs = keps != nil
	f.KubernetesExports = findKubernetesLists(tree)
	changelogs, _ := fs.Glob(tree, "CHANGELOG/*.md") // the pattern is valid
	f.HasChangelogFolder = changelogs != nil
	f.Tags, err = findTagging(p, tree)
	return f, err
}

func findKubernetesLists(tree fs.FS) []string {
	const deepest = 3
	var lists []string
	for depth := 0; depth <= deepest; depth++ {
		found, _ := fs.Glob(tree, strings.Repeat("*/", depth)+"versioned_feature_list.yaml") // the pattern is valid
		lists = append(lists, found...)
	}
	return slices.DeleteFunc(lists, func(name string) bool { return strings.HasPrefix(name, "vendor/") })
}
