package gaterules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
)

// Facts are all that the rules are told.
type Facts struct {
	Head decl.Set
	// Base, if set, turns on the rules that judge a change.
	Base *decl.Set
	// OnlyNew is set if what was already wrong at Base will be hidden.
	OnlyNew bool
	// InTree is false for a registry that belongs to no repository or folder.
	InTree bool
	// Building and Released are zero if they are not known.
	Building, Released featuregates.Version
	// IsBuildingAGuess is set where any version after Released may come next.
	IsBuildingAGuess bool
	// VersionAdvice says how Building can be made known.
	VersionAdvice string
	Config        config.Config
	KEPs          []kep.Index
	// Repo is "owner/name" and RepoURL its web address, if known.
	Repo, RepoURL string
	// Foreign reports whether a name is that of another project's gate.
	Foreign func(name string) bool
	// RuleNames are all that a waiver may name.
	RuleNames []string

	Gathered
}

// Needs are the facts that take reading, and that the rules which are on ask for.
type Needs struct {
	// Texts are files of the head, and BaseTexts files of the base.
	Texts, BaseTexts []string
	// Paths are those whose presence in the head matters.
	Paths []string
	// Releases are those whose gates are wanted.
	Releases []featuregates.Version
	// Maintained are released versions whose last patch and whose branch are wanted.
	Maintained []featuregates.Version
	// PastOf are folders whose gates are wanted in each of the last releases.
	PastOf []string
	// Code asks for a survey of all Go source at the head.
	Code bool
	// AllOfHead and AllOfBase ask for every gate in a tree's Go source, wherever it is declared.
	AllOfHead, AllOfBase bool
	// Vendored asks for the gates of the head that vendored packages declare too.
	Vendored bool
	// Mentions asks for the head's tables and settings of gates. For the Followed gates, it also asks for reads and sentences.
	Mentions bool
	Followed []decl.Declaration
}

// Gathered answers Needs, field for field. What could not be had is left out.
type Gathered struct {
	Texts, BaseTexts map[string][]byte
	Paths            map[string]bool
	Releases         map[featuregates.Version]decl.Set
	Maintained       map[featuregates.Version][]featuregates.Registry
	// Past is newest first.
	Past                 []Release
	Vendored             []decl.Declaration
	Code                 *gosource.Survey
	AllOfHead, AllOfBase featuregates.Registry
	Mentions             *mentions.Index
}

// Release is the gates with which a minor version came out.
type Release struct {
	Version featuregates.Version
	Gates   decl.Set
}

// NeedsOf returns what to gather before Check. PastOf and Maintained may depend on the rest, and are to be asked for again once that is there.
func NeedsOf(facts Facts) Needs {
	in := newInput(facts)
	var needs Needs
	for _, r := range in.rules() {
		if r.needs != nil {
			r.needs(in, &needs)
		}
	}
	return needs
}

// needDeclarationTexts asks for every file that holds part of a declaration.
func needDeclarationTexts(in *input, needs *Needs) {
	for _, d := range in.Head.Declarations {
		needs.Texts = append(needs.Texts, d.File, d.Home().Start.Filename)
		for _, entry := range d.Entries {
			needs.Texts = append(needs.Texts, entry.Start.Filename)
		}
	}
}

// isAtHome reports whether the tree is the code that the gates belong to.
func (in *input) isAtHome() bool {
	isVendored := func(d decl.Declaration) bool { return gosource.IsVendored(d.File) }
	return in.InTree && !slices.ContainsFunc(in.gates, isVendored)
}

func needCode(in *input, needs *Needs) { needs.Code = in.isAtHome() && len(in.gates) > 0 }

func needMentions(in *input, needs *Needs) {
	needs.Mentions = in.isAtHome() && len(in.gates)+len(in.baseGates) > 0
	needs.AllOfHead = needs.AllOfHead || needs.Mentions
	needCode(in, needs)
}

// hasMentions reports whether the mentions were read. It tells the pass if any or all are lacking.
func (in *input) hasMentions(pass *lint.Pass) bool {
	switch {
	case in.Mentions == nil:
		pass.Abstain()
	case len(in.Mentions.Lost) > 0:
		pass.Skip("git cannot read " + strings.Join(in.Mentions.Lost, ", "))
	}
	return in.Mentions != nil
}

// needPast asks for the releases of every folder that has gates.
func needPast(in *input, needs *Needs) {
	for _, d := range slices.Concat(in.ownGates, in.baseGates.own()) {
		if dir := path.Dir(d.File); !slices.Contains(needs.PastOf, dir) {
			needs.PastOf = append(needs.PastOf, dir)
		}
	}
}

// input is the facts, with the views of them that many rules share.
type input struct {
	Facts
	// gates has one declaration for each gate that has not been removed, and baseGates the same at the base.
	gates, baseGates gateList
	// recorded adds those that a registry marks as removed, and declarations has every declaration of gates.
	recorded, declarations gateList
	// declarationsOf has those by name, and settingsOf the settings that may be for these gates.
	declarationsOf map[string]gateList
	settingsOf     map[string][]settings.Setting
	// ownGates leaves out the gates whose comments belong to another project.
	ownGates gateList
	// citations are all the links to KEPs on ownGates.
	citations []citation
	// policed are those of ownGates that Kubernetes' policies apply to.
	policed gateList
	habits  decl.Habits
	// past leaves out the releases that came after the change.
	past         past
	pastVersions []featuregates.Version
}

func newInput(facts Facts) *input {
	in := &input{Facts: facts, recorded: facts.Head.Primary(), declarations: live(facts.Head.Declarations)}
	in.gates = live(in.recorded)
	in.declarationsOf, in.settingsOf = map[string]gateList{}, map[string][]settings.Setting{}
	for _, d := range in.declarations {
		in.declarationsOf[d.Name] = append(in.declarationsOf[d.Name], d)
	}
	for _, setting := range in.ownSettings {
		in.settingsOf[setting.Gate] = append(in.settingsOf[setting.Gate], setting)
	}
	in.past = newPast(in)
	for _, release := range in.past {
		in.pastVersions = append(in.pastVersions, release.version)
	}
	in.ownGates = in.gates.own()
	in.policed = in.ownGates.policed()
	in.habits = decl.NewHabits(in.gates, facts.Config.Gates.LinkTags)
	if facts.Base != nil {
		in.baseGates = live(facts.Base.Primary())
	}
	for _, d := range in.ownGates {
		in.citations = append(in.citations, citations(d)...)
	}
	return in
}

// stateIn returns the entry that a gate had in a release, which is zero if it did not exist there.
func (in *input) stateIn(release featuregates.Version, gate string) (spec featuregates.Spec, known bool) {
	set, known := in.Releases[release]
	then, _ := set.Registry().Lookup(gate)
	spec, _ = then.Current()
	return spec, known
}

// isReleased reports whether a version was out before the change.
func (in *input) isReleased(v featuregates.Version) bool {
	return v.Before(in.Building) && !in.Released.Before(v)
}

// gateList is sorted by name where it comes from Set.Primary. Only such a list can be searched.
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

func (l gateList) has(name string) bool {
	_, found := l.find(name)
	return found
}

// own leaves out the gates whose comments belong to another project.
func (l gateList) own() gateList {
	return slices.DeleteFunc(slices.Clone(l), func(d decl.Declaration) bool { return d.Relisted })
}

func (l gateList) policed() gateList {
	return slices.DeleteFunc(slices.Clone(l), func(d decl.Declaration) bool { return !d.FollowsKubernetes() })
}

// share returns the fraction of the project's own gates that have something.
func (l gateList) share(have func(decl.Declaration) bool) float64 {
	own := l.own()
	lacks := func(d decl.Declaration) bool { return !have(d) }
	return float64(len(slices.DeleteFunc(slices.Clone(own), lacks))) / float64(max(1, len(own)))
}

func (l gateList) most(have func(decl.Declaration) bool) bool { return l.share(have) > 0.5 }

func (l gateList) names() []string {
	var names []string
	for _, d := range l {
		names = append(names, d.Name)
	}
	return names
}
