package gaterules

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

var earlyRemoval = rule{
	Rule: lint.Rule{
		Name:     "early-removal",
		Severity: lint.Error,
		Summary:  "A gate was removed while users could still depend on it.",
		Doc: "It needs `--base`, and judges a gate as it was last released. One that never left alpha and was never on by default may go at any time, deprecated or not, and so may one that was never released. An alpha gate that was on is a warning. " +
			"Any other must first be locked for the removal window, unless its comment gave a \"remove in\" version. " +
			"The window is `gates.removalWindow`, or else the shortest that the project's last releases show, up to 3. " +
			"Where those releases show that the project removes GA or deprecated gates without locking them, doing so again is a warning. " +
			"To waive it, leave `// gatelog:ignore early-removal GATE reason` in the file that held the gate.",
	},
	againstBase: true,
	needs: func(in *input, needs *Needs) {
		for _, old := range removedGates(in) {
			needs.AllOfHead = true
			needs.Texts = append(needs.Texts, old.File)
			needs.BaseTexts = append(needs.BaseTexts, old.File)
			needs.Releases = append(needs.Releases, in.Released)
			needs.PastOf = append(needs.PastOf, path.Dir(old.File))
		}
	},
	run: func(in *input, pass *lint.Pass) {
		for _, old := range removedGates(in) {
			if _, moved := in.AllOfHead.Lookup(old.Name); moved && old.IsInGo() {
				continue
			}
			fault, severity := removalFault(in, pass, old)
			if fault == "" || isRemovalWaived(in, old) {
				continue
			}
			waiver := fmt.Sprintf("%s gatelog:ignore early-removal %s REASON", lint.CommentMark(old.File), old.Name)
			f := finding(old.Name, old.Key, "%s was removed, but %s, or leave %q in its file", old.Name, fault, waiver)
			f.Severity = severity
			f.Source = lint.SourceLine(in.BaseTexts[old.File], old.Line)
			pass.Report(f)
		}
	},
}

// removedGates returns the gates that the change takes out.
func removedGates(in *input) gateList {
	return slices.DeleteFunc(in.baseGates.own().policed(), func(old decl.Declaration) bool {
		return in.gates.has(old.Name) || in.Head.MayHide(old.Gate, *in.Base)
	})
}

// removalFault says why a gate may not go yet, or "" if it may. The severity is empty for the rule's own.
func removalFault(in *input, pass *lint.Pass, atBase decl.Declaration) (string, lint.Severity) {
	released, wasReleased := asReleased(in, atBase)
	isAlpha := wasReleased && neverLeftAlpha(in, released)
	if !wasReleased || isAlpha && !wasEverOn(in, released) {
		return "", ""
	}
	spec, _ := newest(released)
	hasPlan := !released.Comment.RemoveIn().IsZero()
	if spec.Stage == featuregates.Alpha && !hasPlan {
		return "it has been on by default, and a program that is given it will no longer start; deprecate it and lock it first", lint.Warning
	}
	if !hasPlan && (!spec.Locked || spec.Stage == featuregates.Beta) {
		advice := "lock it first"
		if spec.Stage == featuregates.Beta {
			advice = "make it GA or deprecated and lock it first"
		}
		fault := fmt.Sprintf("it was %s, and a program that is given it will no longer start; %s", spec.State(), advice)
		if spec.Stage != featuregates.Beta && !in.Config.Gates.HasWindow && in.past.removesUnlocked() {
			return fault, lint.Warning
		}
		return fault, ""
	}
	if in.Building.IsZero() {
		pass.Skip(in.unknownVersion())
		return "", ""
	}
	due, why := removalDate(in, released)
	switch {
	case !in.Building.Before(due):
		return "", ""
	case hasPlan:
		return why + "; keep it until then", ""
	}
	return why + "; keep it until then, or set gates.removalWindow", ""
}

// removalDate is removableFrom under the project's own window.
func removalDate(in *input, d decl.Declaration) (featuregates.Version, string) {
	window := in.Config.Gates.RemovalWindow
	if !in.Config.Gates.HasWindow {
		window = in.past.shortestWindow(window)
	}
	return removableFrom(in.withDatedLock(d), window)
}

// asReleased returns a gate as users last got it. Where no tag tells, the base does.
func asReleased(in *input, atBase decl.Declaration) (d decl.Declaration, wasReleased bool) {
	set, isTagged := in.Releases[in.Released]
	if d, found := gateList(set.Primary()).find(atBase.Name); found {
		// A later comment may set the date for a locked gate, or put one off. It cannot stand in for the lock.
		if spec, _ := newest(d); spec.Locked || !d.Comment.RemoveIn().IsZero() {
			d.Comment = slices.Concat(d.Comment, atBase.Comment)
		}
		return d, true
	}
	if !atBase.Versioned() {
		return atBase, !isTagged || set.Unreadable(atBase.Gate)
	}
	if in.Building.IsZero() {
		return atBase, true
	}
	atBase.Specs = slices.DeleteFunc(slices.Clone(atBase.Specs), func(s featuregates.Spec) bool { return !in.isReleased(s.Version) })
	return atBase, len(atBase.Specs) > 0
}

func wasEverOn(in *input, d decl.Declaration) bool {
	return slices.ContainsFunc(d.Specs, func(s featuregates.Spec) bool { return s.Default }) ||
		slices.ContainsFunc(in.past, func(r pastRelease) bool { return r.stateOf(d.Name).Default })
}

// neverLeftAlpha reports whether a gate is alpha, or was deprecated straight from there.
func neverLeftAlpha(in *input, d decl.Declaration) bool {
	spec, _ := newest(d)
	if spec.Stage != featuregates.Deprecated {
		return spec.Stage == featuregates.Alpha
	}
	stages := in.past.stagesOf(d.Name)
	for _, spec := range d.Specs {
		stages = append(stages, spec.Stage)
	}
	for _, line := range d.Comment {
		if stage, version, _ := line.Stage(); !version.IsZero() {
			stages = append(stages, stage)
		}
	}
	return slices.Contains(stages, featuregates.Alpha) && !slices.Contains(stages, featuregates.Beta) && !slices.Contains(stages, featuregates.GA)
}

// isRemovalWaived looks for a waiver on the gate at the base, and for one that is
// left in its file: that must name the gate, or be new and name no gate.
func isRemovalWaived(in *input, old decl.Declaration) bool {
	const rule = "early-removal"
	if old.Comment.Waives(rule) {
		return true
	}
	for line := range strings.Lines(string(in.Texts[old.File])) {
		text := strings.TrimSpace(line)
		// The name of the gate is no reason.
		if !(decl.Comment{{Text: strings.Replace(text, " "+old.Name, "", 1)}}).Waives(rule) {
			continue
		}
		words := strings.Fields(strings.ReplaceAll(text, ":", " "))
		isNew := !bytes.Contains(in.BaseTexts[old.File], []byte(text))
		if slices.Contains(words, old.Name) || isNew && !slices.ContainsFunc(words, in.baseGates.has) {
			return true
		}
	}
	return false
}
