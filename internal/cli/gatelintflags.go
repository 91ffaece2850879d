package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
)

// gateLintFlags are those of every command that runs the gate rules.
type gateLintFlags struct {
	gates   gateFlags
	release string
	keps    []string
}

func (f *gateLintFlags) add(cmd *cobra.Command) {
	f.gates.add(cmd)
	cmd.Flags().StringVar(&f.release, "release", "", "the `VERSION` being built (default from the config or the tags)")
	cmd.Flags().StringArrayVar(&f.keps, "keps", nil, "check links against the kep.yaml files below `DIR` (repeatable)")
}

func lintTree(s collect.Snapshot) gaterules.Tree {
	return gaterules.Tree{Set: s.Set, Files: s.Files, Source: s.Source}
}

// gateLintInput reads the gates at commit (empty for the working tree) and, if againstBase, at the change's base.
func (p *project) gateLintInput(f gateLintFlags, gates collect.Gates, commit string, change collect.Change, againstBase bool, repoFlag string) (gaterules.Input, error) {
	in := gaterules.Input{Config: p.config, Repo: p.repository(repoFlag), RepoURL: p.repositoryURL(repoFlag), Foreign: kubernetesGateNames(), RuleNames: ruleNames()}
	head, err := gates.At(commit)
	if err != nil {
		return in, err
	}
	in.Head = lintTree(head)
	known := head.Registry()
	if againstBase {
		base, err := gates.Earlier(change.Base)
		if err != nil {
			return in, err
		}
		in.Base = new(lintTree(base))
		// The entries under judgement must not be what decides how tags map to versions.
		if before := base.Registry(); slices.ContainsFunc(before.Gates, featuregates.Gate.Versioned) || len(known.Gates) == 0 {
			known = before
		}
	}
	if f.release != "" {
		if change.Release, err = parseVersionFlag("release", f.release); err != nil {
			return in, err
		}
	}
	position, err := collect.Locate(p.repo, p.config, change, known)
	if err != nil {
		return in, err
	}
	in.Building, in.Released = position.Building, position.Released
	in.GatesAt = gates.AtReleases(p.config.Tags.Prefix)
	in.KEPs, err = p.loadKEPs(f.keps, head.Files)
	return in, err
}

func (p *project) loadKEPs(dirs []string, tree fs.FS) ([]kep.Index, error) {
	if setting := p.config.Gates.KEPs; dirs == nil && setting != "" && tree != nil {
		dirs = []string{setting}
	}
	var indexes []kep.Index
	for _, dir := range dirs {
		files := os.DirFS(dir)
		// A folder that is not here may be one of the repository's.
		if _, err := os.Stat(dir); (err != nil || dir == p.config.Gates.KEPs) && tree != nil {
			if sub, err := fs.Sub(tree, filepath.ToSlash(filepath.Clean(dir))); err == nil {
				files = sub
			}
		}
		index, warnings, err := kep.Load(dir, files)
		if err != nil {
			return nil, err
		}
		for _, warning := range warnings {
			p.say("warning: %v", warning)
		}
		indexes = append(indexes, index)
	}
	return indexes, nil
}
