package gates

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

// NoSuchGate is the error for a name that is none of some gates.
func NoSuchGate(name string, names []string) error {
	return fmt.Errorf("there is no gate %q%s", name, cmp.Or(spelling.Hint(name, names), "; `gatelog gates list` names them all"))
}

// Uses lists the lines of a tree that name a gate. That may be one which is gone, if any line does.
func Uses(p *project.Project, r Request, name string) ([]mentions.Use, error) {
	snapshot, err := readSnapshot(p, r)
	if err != nil {
		return nil, err
	}
	if snapshot.Files == nil {
		return nil, errors.New("the registry is no part of this tree, which therefore has no uses of its gates; leave out --registry")
	}
	names := snapshot.Registry().Names()
	declared := slices.DeleteFunc(slices.Clone(snapshot.Declarations), func(d decl.Declaration) bool { return d.Name != name })
	request := mentions.Request{Names: append(slices.Clip(names), name), Followed: declared, Everything: true, Ignore: p.Config.Gates.Ignore}
	if len(declared) == 0 {
		request.Followed = []decl.Declaration{{Gate: featuregates.Gate{Name: name}}}
	}
	index, err := snapshot.Mentions(request)
	if err != nil {
		return nil, err
	}
	for _, file := range index.Lost {
		p.Log.Warnf("git cannot read %s, so any uses in it are left out", file)
	}
	for _, d := range declared {
		for _, file := range []string{d.File, d.Home().Start.Filename} {
			index.Texts[file] = snapshot.Text(file) // it may be vendored, or ignored
		}
	}
	uses := index.Uses(name, declared)
	switch {
	case len(uses) == 0 || name == "":
		return nil, NoSuchGate(name, names)
	case len(declared) == 0:
		p.Log.Warnf("%s is no gate in this tree, and these lines name it%s", name, spelling.Hint(name, names))
	}
	return uses, nil
}
