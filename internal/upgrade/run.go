package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Faults that errors wrap.
var (
	ErrBackwards = errors.New("is earlier than the version that is running or emulated")
	ErrNoFrom    = errors.New("nothing says which version is running")
)

// Request is an upgrade, and where its settings are.
type Request struct {
	// Gates are Kubernetes' own, unless this names others.
	Gates     gates.Request
	Additions []Addition
	// From may be zero if metrics tell it.
	From, To  tagname.Line
	ToIsPatch bool
	// Emulated and MinCompatibility, if set, are what To is told.
	Emulated, MinCompatibility tagname.Line
	// Paths are files and folders that hold settings. "-" is standard input.
	Paths []string
	// Settings are lists such as "A=true,B=false".
	Settings []string
	// Programs are judged whatever their gates look like.
	Programs []string
	// Foreign are files and folders whose settings are another program's, where they do not say whose they are.
	Foreign []string
}

// Run reads the registry and the settings, and checks them.
func Run(p *project.Project, r Request) (Result, error) {
	known, err := loadRegistry(p, r.Gates, r.Additions)
	if err != nil {
		return Result{}, err
	}
	found, err := readSettings(p, r.Paths, known.Names())
	if err != nil {
		return Result{}, err
	}
	if len(r.Paths)+len(r.Settings) == 0 {
		p.Log.Infof("no settings were given, so this lists only the defaults; name files, or - for standard input, to check any")
	}
	typed := func(line tagname.Line) featuregates.Version { return p.Versions.Typed(line, known.Registry) }
	in := Input{
		Registry:         known.Registry,
		From:             runningVersion(p, typed(r.From), found.Observed),
		To:               typed(r.To),
		ToIsPatch:        r.ToIsPatch,
		Given:            Given(r.Settings, typed(r.Emulated), typed(r.MinCompatibility)),
		Groups:           found.Groups,
		Observed:         found.Observed,
		Programs:         r.Programs,
		Foreign:          r.Foreign,
		IsKubernetesGate: decl.KubernetesNames(),
		Limits:           KubernetesLimits(),
		Severities:       p.Config.Rules,
	}
	if err := checkVersions(known, in.From, in.To, typed(r.Emulated)); err != nil {
		return Result{}, err
	}
	if known.isBuiltIn && !r.Emulated.IsZero() && r.Emulated != r.To {
		p.Log.Infof("the kubelet and kube-proxy cannot emulate, and get the defaults of %s; leave out the emulated version to see those", in.To)
	}
	if known.last.Before(in.To) {
		in.Assumed = known.assumed
	}
	result := Check(in)
	for _, name := range result.Undecided {
		p.Log.Infof("the registry gives %s two entries for one version and not the condition between them, so its default in %s is not known", name, in.To)
	}
	result.Unjudged = append(result.Unjudged, unread(found)...)
	slices.SortStableFunc(result.Unjudged, func(a, b Unjudged) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	lint.AddSourceLines(result.Findings, func(file string) []byte { return found.Texts[file] })
	return result, nil
}

// Given returns the settings and the versions that gatelog itself is given. Either version may be zero.
func Given(lists []string, emulated, minCompatibility featuregates.Version) settings.Group {
	g := settings.Group{Owner: settings.Owner{Program: settings.EveryComponent}, Settings: settings.SplitList(strings.Join(lists, ","))}
	if !emulated.IsZero() {
		g.Versions = append(g.Versions, settings.Setting{Gate: settings.EmulatedVersion, Value: emulated.String()})
	}
	if !minCompatibility.IsZero() {
		g.Versions = append(g.Versions, settings.Setting{Gate: settings.MinCompatibilityVersion, Value: minCompatibility.String()})
	}
	return g
}

// runningVersion returns the version that the user named, or else the oldest that any metrics tell.
func runningVersion(p *project.Project, named featuregates.Version, observed []settings.Observation) featuregates.Version {
	running := named
	for _, o := range observed {
		switch {
		case o.Binary.IsZero(), o.Binary == running:
		case !named.IsZero():
			p.Log.Warnf("the metrics in %s are those of %s, not %s", o.File, o.Binary, named)
		case running.IsZero() || o.Binary.Before(running):
			running = o.Binary
		}
	}
	if running != named {
		p.Log.Infof("the metrics say that %s is running", running)
	}
	return running
}

func checkVersions(known knowledge, from, to, emulated featuregates.Version) error {
	if from.IsZero() {
		return ErrNoFrom
	}
	if to.Before(from) || to.Before(emulated) {
		return fmt.Errorf("%s %w", to, ErrBackwards)
	}
	return cmp.Or(known.checkTarget(to), gates.CheckCovers(known.Registry, from), gates.CheckCovers(known.Registry, cmp.Or(emulated, to)))
}

func readSettings(p *project.Project, paths, gates []string) (*settings.Scanner, error) {
	found := settings.New(gates)
	for _, name := range paths {
		before := found.Searched + len(found.Unread)
		if err := readPath(p, found, name); err != nil {
			return nil, err
		}
		if found.Searched+len(found.Unread) == before {
			return nil, fmt.Errorf("%s has no file that could hold settings, so there is nothing to check; give another folder", name)
		}
	}
	if len(paths) > 0 && len(found.Groups)+len(found.Observed) == 0 {
		p.Log.Infof("no gate settings found in %s", english.List(paths))
	}
	return found, nil
}

func readPath(p *project.Project, found *settings.Scanner, name string) error {
	if name != "-" {
		p.Folder.WarnIfSparse(p.Log, name)
		return found.Path(name)
	}
	text, err := textfile.ReadAll("standard input", p.Stdin)
	if err != nil {
		return err
	}
	return found.Text(stdinName, text)
}

// unread lists what may be settings, and could not be read as any.
func unread(found *settings.Scanner) []Unjudged {
	var all []Unjudged
	reasons := map[string]string{}
	for _, file := range found.Unread {
		reasons[file.File] = "it is named in a file that cannot be read"
		all = append(all, Unjudged{File: file.File, Line: 1, Gates: []string{}, Reason: file.Reason})
	}
	for _, mention := range found.Mentions {
		reason := cmp.Or(reasons[mention.File], "it is named in a form that gatelog does not know")
		all = append(all, unjudged([]settings.Setting{mention}, reason+"; if that sets it, check it with --feature-gates"))
	}
	return all
}
