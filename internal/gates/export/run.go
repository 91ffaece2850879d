package export

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Request is the gates to export, and where they go.
type Request struct {
	Gates gates.Request
	// Exports are taken from the config if there are none here.
	Exports []config.Export
	// KEPs are folders of KEPs, whose titles the HTML page shows. With none, the config's is used.
	KEPs []string
	// Removed are gates that have just left the source. Their pages of a website stay, and have to say so.
	Removed []featuregates.Gate
}

// Run returns every file of the exports, and writes none of them.
func Run(p *project.Project, r Request) ([]textfile.Change, error) {
	if r.Exports != nil {
		return r.run(p)
	}
	var files []textfile.Change
	for _, owner := range Owners(p) {
		more, err := r.run(owner)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return files, nil
}

// Owners returns those of the project and its components for which the config names exports.
func Owners(p *project.Project) []*project.Project {
	owners := []*project.Project{p}
	if p.Config.Selected.Name == "" {
		for _, name := range p.Config.ComponentNames() {
			owners = append(owners, p.WithComponent(name))
		}
	}
	return slices.DeleteFunc(owners, func(owner *project.Project) bool { return len(owner.Config.Exports) == 0 })
}

func (r Request) run(p *project.Project) ([]textfile.Change, error) {
	exports, err := r.exports(p)
	if err != nil {
		return nil, err
	}
	dated, err := gates.Load(p, r.Gates)
	if err != nil {
		return nil, err
	}
	var files []textfile.Change
	for _, export := range exports {
		loaded := dated
		// component-base would hide a gate whose version is ahead of the one that the program emulates.
		if export.Format == "go" {
			loaded, err = dated.Undated(p)
		}
		if err != nil {
			return nil, err
		}
		if export.Output != "" {
			if err := checkWhole(loaded.Lost, p.Config); err != nil {
				return nil, err
			}
		}
		warnOfGaps(p.Log, export.Format, loaded.Gates)
		about, err := r.about(p, loaded, export.Format)
		if err != nil {
			return nil, err
		}
		more, err := Files(r.withRemoved(loaded.Registry, export), export, about)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return files, nil
}

func (r Request) withRemoved(registry featuregates.Registry, export config.Export) featuregates.Registry {
	for _, gate := range r.Removed {
		_, isListed := registry.Lookup(gate.Name)
		_, err := os.Stat(filepath.Join(export.Output, gate.Name+".md"))
		if export.Format == "website" && !isListed && err == nil {
			registry.Gates = append(slices.Clone(registry.Gates), gate)
		}
	}
	return registry
}

func (r Request) about(p *project.Project, loaded gates.Loaded, format string) (About, error) {
	if format != "html" {
		return About{}, nil
	}
	var about About
	switch {
	case r.Gates.Registry == gates.BuiltIn:
		about = About{Project: "Kubernetes", IsKubernetes: true}
	case loaded.Files != nil, isHistoryOf(p, loaded.Registry):
		about = About{Project: p.Title(), RepositoryURL: p.Home().WebURL()}
	}
	var err error
	about.KEPs, err = gates.FindKEPs(p, r.KEPs, loaded.Files)
	return about, err
}

// isHistoryOf reports whether a registry from outside the repository, which may be any project's, has most of this one's gates.
func isHistoryOf(p *project.Project, registry featuregates.Registry) bool {
	own, err := gates.Load(p.Quiet(), gates.Request{})
	listed := registry.ByName()
	shared := slices.DeleteFunc(own.Names(), func(name string) bool { return listed[name].Name == "" })
	return err == nil && 2*len(shared) > len(own.Gates)
}

func (r Request) exports(p *project.Project) ([]config.Export, error) {
	if r.Exports != nil {
		return r.Exports, nil
	}
	exports := slices.Clone(p.Config.Exports)
	for i, export := range exports {
		output, err := textfile.Inside(p.Folder.Root, export.Output)
		if err != nil {
			return nil, err
		}
		exports[i].Output = output
	}
	return exports, nil
}

// checkWhole keeps a file from being replaced with one that lacks a gate, unless the project accepts that.
func checkWhole(lost []decl.Problem, c config.Config) error {
	const rule = "unreadable-declaration"
	for _, problem := range lost {
		if !problem.Comment.Waives(rule) && c.Rules[rule] != "off" {
			return fmt.Errorf("%s: the export would lack a gate; mend the declaration, or waive %s", problem.Start, rule)
		}
	}
	return nil
}

// warnOfGaps says what a format needs and some gate lacks.
func warnOfGaps(log runlog.Log, format string, all []featuregates.Gate) {
	switch {
	case (format == "go" || format == "kubernetes") && slices.ContainsFunc(all, lacksStage):
		log.Warnf("the %s format cannot say that a gate has no stage, so its readers will take such a gate for GA", format)
	case format == "website" && slices.ContainsFunc(all, lacksVersion):
		log.Warnf("the page of a gate with no version says that it is from %s; for true versions, export what `gatelog gates history` writes", fromTheStart)
	}
}

func lacksVersion(gate featuregates.Gate) bool {
	return slices.ContainsFunc(gate.Specs, func(s featuregates.Spec) bool { return s.Version.IsZero() })
}

func lacksStage(gate featuregates.Gate) bool {
	return slices.ContainsFunc(gate.Specs, func(s featuregates.Spec) bool { return s.Stage == "" })
}
