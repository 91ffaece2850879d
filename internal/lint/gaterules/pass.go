package gaterules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/lint"
)

// pass is one run over one tree: the facts that rules share, and what they find.
type pass struct {
	Input
	tree Tree
	// gates has one declaration for each gate that has not been removed.
	gates gateList
	// base is nil unless a change is being judged.
	base       *Tree
	baseGates  gateList
	severities lint.Severities
	survey     *gosource.Survey
	texts      map[string][]byte
	cited      []citation
	// wholeTrees holds the gates of the head and the base with no limit on paths.
	wholeTrees map[*Tree]*decl.Set

	rule     lint.Rule
	findings []lint.Finding
	skipped  []lint.Skip
	// ran holds the rules that had all they need, so that a waiver of one can be judged idle.
	ran    map[string]bool
	waived map[decl.Waiver]bool
	err    error
}

type gateList []decl.Declaration

func live(declarations []decl.Declaration) gateList {
	return slices.DeleteFunc(slices.Clone(declarations), func(d decl.Declaration) bool { return !d.Removed.IsZero() })
}

func (l gateList) find(name string) (decl.Declaration, bool) {
	i, found := slices.BinarySearchFunc(l, name, func(d decl.Declaration, name string) int { return cmp.Compare(d.Name, name) })
	if !found {
		return decl.Declaration{}, false
	}
	return l[i], true
}

// own leaves out the gates whose comments belong to another project.
func (l gateList) own() gateList {
	return slices.DeleteFunc(slices.Clone(l), func(d decl.Declaration) bool { return d.Relisted })
}

// most reports whether more than half of the project's own gates have something.
func (l gateList) most(have func(decl.Declaration) bool) bool {
	own := l.own()
	return 2*len(slices.DeleteFunc(slices.Clone(own), have)) < len(own)
}

func newPass(in Input, tree Tree, base *Tree) *pass {
	p := &pass{
		Input: in, tree: tree, gates: live(tree.Primary()), base: base, severities: in.Config.Rules,
		texts: map[string][]byte{}, wholeTrees: map[*Tree]*decl.Set{}, ran: map[string]bool{}, waived: map[decl.Waiver]bool{},
	}
	if base != nil {
		p.baseGates = live(base.Primary())
	}
	return p
}

// reportf records a finding about a gate, unless a waiver covers it.
func (p *pass) reportf(gate string, at decl.Span, format string, args ...any) {
	p.add(at, lint.Finding{Gate: gate, Message: fmt.Sprintf(format, args...)})
}

// add is reportf for a finding that has more to it.
func (p *pass) add(at decl.Span, f lint.Finding) {
	if p.waives(p.commentOn(f.Gate)) {
		return
	}
	f.File, f.Line, f.Column = at.Start.Filename, at.Start.Line, at.Start.Column
	if at.End.Line == at.Start.Line {
		f.EndColumn = at.End.Column
	}
	if f.Source == "" {
		f.Source = lint.SourceLine(p.text(f.File), f.Line)
	}
	f = p.severities.Stamp(p.rule, f)
	if !slices.ContainsFunc(p.findings, func(g lint.Finding) bool { return g.Line == f.Line && g.File == f.File && g.Message == f.Message }) {
		p.findings = append(p.findings, f)
	}
}

func (p *pass) commentOn(gate string) decl.Comment {
	d, _ := p.gates.find(gate)
	comment := slices.Clip(d.Comment)
	for _, problem := range p.tree.Problems {
		if problem.Gate == gate {
			comment = append(comment, problem.Comment...)
		}
	}
	return comment
}

func (p *pass) waives(comment decl.Comment) bool {
	found := false
	for _, waiver := range comment.Waivers() {
		if waiver.Rule == p.rule.Name && waiver.Reason != "" {
			p.waived[waiver], found = true, true
		}
	}
	return found
}

func (p *pass) text(file string) []byte {
	if _, ok := p.texts[file]; !ok {
		p.texts[file], _ = p.tree.Source(file) // a finding stands without its line
	}
	return p.texts[file]
}

// needsVersion names the rule as skipped if the version in development is unknown.
func (p *pass) needsVersion() (known bool) {
	if p.Building.IsZero() && !slices.ContainsFunc(p.skipped, func(s lint.Skip) bool { return s.Rule == p.rule.Name }) {
		p.skipped = append(p.skipped, lint.Skip{Rule: p.rule.Name, Reason: "the version in development is not known; pass --release, or fetch the tags"})
		p.ran[p.rule.Name] = false
	}
	return !p.Building.IsZero()
}

// code returns what the rest of the tree says about the gates, or nil if it is
// not the code that they belong to.
func (p *pass) code() *gosource.Survey {
	vendored := func(d decl.Declaration) bool { return gosource.IsVendored(d.File) }
	if p.tree.Files == nil || len(p.gates) == 0 || slices.ContainsFunc(p.gates, vendored) {
		p.ran[p.rule.Name] = false
		return nil
	}
	if p.survey == nil {
		var err error
		p.survey, err = gosource.TakeSurvey(p.tree.Files, p.tree.Set)
		p.err = cmp.Or(p.err, err)
	}
	return p.survey
}

// stateAt returns the entry that a gate had in a release, which is zero if it did not exist there.
func (p *pass) stateAt(gate string, release featuregates.Version) (spec featuregates.Spec, known bool) {
	if p.GatesAt == nil || release.IsZero() {
		return spec, false
	}
	registry, known := p.GatesAt(release)
	then, _ := registry.Lookup(gate)
	spec, _ = then.Current()
	return spec, known
}

// last returns a gate's newest entry, and where it is written.
func last(d decl.Declaration) (featuregates.Spec, decl.Span) {
	return d.Specs[len(d.Specs)-1], d.Entries[len(d.Entries)-1].Span
}

// since returns the version from which every entry of a gate has some property.
func since(d decl.Declaration, has func(featuregates.Spec) bool) featuregates.Version {
	var version featuregates.Version
	for _, spec := range slices.Backward(d.Specs) {
		if !has(spec) {
			break
		}
		version = spec.Version
	}
	return version
}

// removableFrom returns the first version in which a gate may go, or zero, and why.
func (p *pass) removableFrom(d decl.Declaration) (version featuregates.Version, why string) {
	if planned := d.Comment.RemoveIn(); !planned.IsZero() {
		return planned, fmt.Sprintf("its comment says to remove it in %s", planned)
	}
	locked := since(d, func(s featuregates.Spec) bool { return s.Locked })
	if locked.IsZero() {
		return locked, ""
	}
	version = locked.AddMinor(int(p.Config.Gates.RemovalWindow))
	return version, fmt.Sprintf("it was locked in %s, and its removal window ends in %s", locked, version)
}

func entry(spec featuregates.Spec) string {
	if spec.Version.IsZero() {
		return spec.State()
	}
	return spec.Version.String() + " " + spec.State()
}
