package upgrade

import (
	"cmp"
	"errors"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrUnversioned means that the gates say nothing of what changes between versions.
var ErrUnversioned = errors.New("these gates carry no versions")

// Request is an upgrade, and where its settings are.
type Request struct {
	// Gates are Kubernetes' own, unless this names others.
	Gates    gates.Request
	From, To featuregates.Version
	// Emulated, if set, is the version that To is told to emulate.
	Emulated featuregates.Version
	// Paths are files and folders that hold settings. "-" is standard input.
	Paths []string
	// Settings are lists such as "A=true,B=false".
	Settings []string
	// Programs are judged whatever their gates look like.
	Programs []string
}

// Run reads the registry and the settings, and checks them.
func Run(p *project.Project, r Request) (Result, error) {
	registry, err := loadRegistry(p, r)
	if err != nil {
		return Result{}, err
	}
	var groups []Group
	var unread []Unjudged
	for _, name := range r.Paths {
		found, skipped, err := readSettings(p, name)
		if err != nil {
			return Result{}, err
		}
		groups = append(groups, found...)
		unread = append(unread, skipped...)
	}
	if len(r.Paths) > 0 && len(groups) == 0 {
		p.Log.Infof("no gate settings found in %s", english.List(r.Paths))
	}
	result := Check(Input{
		Registry:         registry,
		From:             r.From,
		To:               r.To,
		Emulated:         r.Emulated,
		Groups:           append(groups, FromFlags(r.Settings)),
		Programs:         r.Programs,
		IsKubernetesGate: gates.KubernetesNames(),
		Severities:       p.Config.Rules,
	})
	result.Unjudged = append(result.Unjudged, unread...)
	return result, nil
}

func loadRegistry(p *project.Project, r Request) (featuregates.Registry, error) {
	if r.Gates.Paths == nil && r.Gates.Ref == "" {
		r.Gates.Registry = cmp.Or(r.Gates.Registry, gates.BuiltIn)
	}
	loaded, err := gates.Load(p, r.Gates)
	if err != nil {
		return featuregates.Registry{}, err
	}
	if !gates.AnyVersioned(loaded.Registry) {
		return featuregates.Registry{}, ErrUnversioned
	}
	for _, version := range []featuregates.Version{r.From, r.To, cmp.Or(r.Emulated, r.To)} {
		if err := gates.CheckCovers(loaded.Registry, version); err != nil {
			return featuregates.Registry{}, err
		}
	}
	return loaded.Registry, nil
}

func readSettings(p *project.Project, name string) ([]Group, []Unjudged, error) {
	if name != "-" {
		p.WarnIfSparse(name)
		return ReadPath(name)
	}
	text, err := textfile.ReadAll("standard input", p.Stdin)
	if err != nil {
		return nil, nil, err
	}
	groups, err := Find("stdin", text)
	return groups, nil, err
}
