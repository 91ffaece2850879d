package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

const builtInRegistry = "kubernetes"

// kubernetesGateNames returns a test for the names in the built-in registry, which it reads only if asked.
func kubernetesGateNames() func(name string) bool {
	names := sync.OnceValue(func() []string {
		registry, _ := featuregates.Parse(builtInRegistry, data.Kubernetes()) // a test holds it valid
		return registry.Names()
	})
	return func(name string) bool { _, found := slices.BinarySearch(names(), name); return found }
}

// gateFlags says where gates are read from.
type gateFlags struct {
	paths    []string
	registry string
	ref, at  string
	// whole refuses a registry that may lack a gate, since a file is to be replaced with it.
	whole bool
}

func (f *gateFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "path", nil, "read gates only below `DIR` (repeatable; the one way into vendor/)")
	cmd.Flags().StringVar(&f.registry, "registry", "", "read gates from a YAML `FILE`, not from Go; \"kubernetes\" is built in")
	cmd.MarkFlagsMutuallyExclusive("path", "registry")
}

func (f *gateFlags) addRef(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.ref, "ref", "", "read gates at a git `REF`, not from the working tree")
}

func (f *gateFlags) addAt(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.at, "at", "", "take the state in force at `VERSION`")
}

func (p *project) gates(f gateFlags) (collect.Gates, error) {
	g := collect.Gates{Repo: p.repo, Dir: p.root}
	var err error
	switch {
	case f.paths != nil:
		g.Paths, err = p.treePaths(f.paths)
	case f.registry == builtInRegistry:
		g.File, g.Text = builtInRegistry, data.Kubernetes()
	case f.registry == "":
		g.Paths, g.File = p.config.Gates.Paths, p.config.Gates.Registry
	default:
		if relative, inside := p.within(f.registry); inside && (p.repo == nil || !p.repo.Bare) {
			g.File = relative
			break
		}
		g.File = f.registry
		if g.Text, err = textfile.Read(f.registry); errors.Is(err, fs.ErrNotExist) && fs.ValidPath(f.registry) {
			err = nil // it may be a path in the repository, or in one of its commits
		}
	}
	return g, err
}

// snapshot reads the gates that the flags name.
func (p *project) snapshot(f gateFlags) (collect.Snapshot, error) {
	gates, err := p.gates(f)
	if err != nil {
		return collect.Snapshot{}, err
	}
	commit, err := p.commit(f.ref)
	if err != nil {
		return collect.Snapshot{}, err
	}
	return gates.At(commit)
}

// registry is snapshot for a command that shows gates: it warns of the
// unreadable ones, and honours --at.
func (p *project) registry(f gateFlags) (featuregates.Registry, error) {
	snapshot, err := p.snapshot(f)
	if err != nil {
		return featuregates.Registry{}, err
	}
	p.warnUnreadable(snapshot.Problems)
	registry := snapshot.Registry()
	const rule = "unreadable-declaration"
	for _, problem := range snapshot.Problems {
		if _, listed := registry.Lookup(problem.Gate); f.whole && !listed && !problem.Comment.Waives(rule) && p.config.Rules[rule] != "off" {
			return registry, fmt.Errorf("%s: the export would lack a gate; mend the declaration, or waive %s", problem.Start, rule)
		}
	}
	if f.at == "" {
		return registry, nil
	}
	version, err := parseVersionFlag("at", f.at)
	if err != nil {
		return registry, err
	}
	if len(registry.Gates) > 0 && !slices.ContainsFunc(registry.Gates, featuregates.Gate.Versioned) {
		p.say("warning: these gates carry no versions, so --at changes nothing; use --ref TAG, or `gatelog gates history`")
	}
	return registry.At(version), collect.CheckCovers(registry, version)
}

func parseVersionFlag(name, value string) (featuregates.Version, error) {
	version, err := tagname.Minor(value)
	if err != nil {
		return version, fmt.Errorf("--%s: %w", name, err)
	}
	return version, nil
}

func (a *app) warnUnreadable(problems []decl.Problem) {
	for _, problem := range problems {
		a.say("warning: %v [unreadable-declaration]", problem)
	}
}
