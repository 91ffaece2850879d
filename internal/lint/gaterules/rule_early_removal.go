package gaterules

import (
	"bytes"
	"fmt"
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
		Doc: "It needs `--base`. An alpha gate may go at any time, and so may one that was never released. Any other must first be locked for the removal window, " +
			"unless its comment at the base gave a \"remove in\" version. To waive it, leave `// gatelog:ignore early-removal GATE reason` in the file that held the gate.",
	},
	againstBase: true,
	needs: func(in *input, needs *Needs) {
		for _, old := range removedGates(in) {
			needs.AllOfHead = true
			needs.Texts = append(needs.Texts, old.File)
			needs.BaseTexts = append(needs.BaseTexts, old.File)
			if !old.Versioned() {
				needs.Releases = append(needs.Releases, in.Released, windowStart(in))
			}
		}
	},
	run: func(in *input, pass *lint.Pass) {
		for _, old := range removedGates(in) {
			fault := removalFault(in, pass, old)
			if fault == "" || isRemovalWaived(in, old) {
				continue
			}
			if _, moved := in.AllOfHead.Lookup(old.Name); moved && isGo(old.File) {
				continue
			}
			f := finding(old.Name, old.Key, "%s was removed, but %s", old.Name, fault)
			f.Source = lint.SourceLine(in.BaseTexts[old.File], old.Line)
			pass.Report(f)
		}
	},
}

// removedGates returns the gates that the change takes out, less the alpha ones, which may always go.
func removedGates(in *input) gateList {
	return slices.DeleteFunc(in.baseGates.own(), func(old decl.Declaration) bool {
		spec, _ := newest(old)
		return spec.Stage == featuregates.Alpha || in.gates.has(old.Name) || in.Head.Unreadable(old.Gate)
	})
}

// windowStart returns the last release whose lock lets a gate go now.
func windowStart(in *input) featuregates.Version {
	return in.Building.AddMinor(-int(in.Config.Gates.RemovalWindow))
}

// removalFault says why a gate may not go yet, or "" if it may.
func removalFault(in *input, pass *lint.Pass, old decl.Declaration) string {
	if wasNeverReleased(in, old) {
		return ""
	}
	spec, _ := newest(old)
	due, why := removableFrom(old, in.Config.Gates.RemovalWindow)
	if due.IsZero() && (!spec.Locked || spec.Stage == featuregates.Beta) {
		return fmt.Sprintf("it was %s, and a program that is given it will no longer start; make it GA or deprecated and lock it first", spec.State())
	}
	if in.Building.IsZero() {
		pass.Skip(unknownVersion)
		return ""
	}
	if !due.IsZero() {
		if in.Building.Before(due) {
			return why + "; keep it until then"
		}
		return ""
	}
	// The gate is unversioned, so only the releases can date its lock.
	if then, known := in.stateIn(windowStart(in), old.Name); known && !then.Locked {
		return fmt.Sprintf("it was not yet locked in %s, so its removal window has not ended; keep it until then", windowStart(in))
	}
	return ""
}

func wasNeverReleased(in *input, old decl.Declaration) bool {
	if old.Versioned() {
		return !in.Building.IsZero() && !in.isReleased(old.Specs[0].Version)
	}
	released, known := in.stateIn(in.Released, old.Name)
	return known && released.Stage == ""
}

// isRemovalWaived looks for a waiver on the gate at the base, and for one that
// is left in its file: that must name the gate, or be new and name no gate.
func isRemovalWaived(in *input, old decl.Declaration) bool {
	const rule = "early-removal"
	if old.Comment.Waives(rule) {
		return true
	}
	for line := range strings.Lines(string(in.Texts[old.File])) {
		text := strings.TrimSpace(line)
		if !(decl.Comment{{Text: text}}).Waives(rule) {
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
