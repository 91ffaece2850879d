package gaterules

import (
	"path"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
)

var lockedRead = rule{
	Rule: lint.Rule{
		Name:     "locked-read",
		Severity: lint.Note,
		Summary:  "Code still asks about a gate that is locked.",
		Doc:      "The answer never changes, so one branch is dead. The rule stays quiet where a program can emulate a version in which the gate was not locked, and so in a library.",
	},
	needs: func(in *input, needs *Needs) {
		if locked := lockedGates(in); len(locked) > 0 {
			needMentions(in, needs)
			needs.Followed = append(needs.Followed, locked...)
		}
	},
	run: func(in *input, pass *lint.Pass) {
		if !in.isAtHome() {
			pass.Abstain()
			return
		}
		for _, d := range lockedGates(in) {
			if in.MayRunUnlocked(d) {
				continue
			}
			spec, _ := newest(d)
			for _, reference := range in.Mentions.References {
				if reference.Gate == d.Name && reference.IsRead {
					pass.Report(finding(d.Name, reference.Span, "%s is locked %s, so this always gives %t; `gatelog gates clean %[1]s` folds the check away", d.Name, english.OnOff(spec.Default), spec.Default))
				}
			}
		}
	},
}

// MayRunUnlocked reports whether a program may emulate a version in which a gate was not locked. It needs the mentions and the code.
func (g Gathered) MayRunUnlocked(d decl.Declaration) bool {
	wasUnlocked := slices.ContainsFunc(d.Specs, func(s featuregates.Spec) bool { return !s.Locked })
	return wasUnlocked && (g.Mentions.Emulates || g.Code.Libraries[path.Dir(d.File)])
}

func lockedGates(in *input) gateList {
	return slices.DeleteFunc(slices.Clone(in.ownGates), func(d decl.Declaration) bool {
		spec, _ := newest(d)
		isPlanned := !in.Building.IsZero() && in.Building.Before(spec.Version)
		return !spec.Locked || isPlanned || !in.isLockedAt(d.Name, spec.Default)
	})
}
