package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Faults that errors wrap.
var (
	// ErrUnversioned means that the gates say nothing of what changes between versions.
	ErrUnversioned = errors.New("these gates carry no versions")
	ErrBackwards   = errors.New("is earlier than the version that is running or emulated")
)

// Request is an upgrade, and where its settings are.
type Request struct {
	// Gates are Kubernetes' own, unless this names others.
	Gates    gates.Request
	From, To tagname.Line
	// Emulated, if set, is the version that To is told to emulate.
	Emulated tagname.Line
	// Paths are files and folders that hold settings. "-" is standard input.
	Paths []string
	// Settings are lists such as "A=true,B=false".
	Settings []string
	// Programs are judged whatever their gates look like.
	Programs []string
}

// Run reads the registry and the settings, and checks them.
func Run(p *project.Project, r Request) (Result, error) {
	in, err := loadVersions(p, r)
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
	in.Groups = slices.Concat(groups, []Group{FromFlags(r.Settings)})
	in.Programs = r.Programs
	in.IsKubernetesGate = decl.KubernetesNames()
	in.Severities = p.Config.Rules
	result := Check(in)
	result.From = in.From
	result.To = in.To
	result.Unjudged = append(result.Unjudged, unread...)
	return result, nil
}

// loadVersions returns an Input with the gates, and the upgrade's versions as they number them.
func loadVersions(p *project.Project, r Request) (Input, error) {
	if r.Gates.Paths == nil && r.Gates.Ref == "" {
		r.Gates.Registry = cmp.Or(r.Gates.Registry, gates.BuiltIn)
	}
	loaded, err := gates.Load(p, r.Gates)
	if err != nil {
		return Input{}, err
	}
	if !gates.AnyVersioned(loaded.Registry) {
		return Input{}, ErrUnversioned
	}
	in := Input{
		Registry: loaded.Registry,
		From:     p.Versions.Typed(r.From, loaded.Registry),
		To:       p.Versions.Typed(r.To, loaded.Registry),
		Emulated: p.Versions.Typed(r.Emulated, loaded.Registry),
	}
	if in.To.Before(in.From) || in.To.Before(in.Emulated) {
		return Input{}, fmt.Errorf("%s %w", in.To, ErrBackwards)
	}
	for _, version := range []featuregates.Version{in.From, in.To, cmp.Or(in.Emulated, in.To)} {
		if err := gates.CheckCovers(loaded.Registry, version); err != nil {
			return Input{}, err
		}
	}
	return in, nil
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
