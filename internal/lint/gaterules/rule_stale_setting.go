package gaterules

import (
	"fmt"
	"slices"
	"unicode"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var staleSetting = rule{
	Rule: lint.Rule{
		Name:     "stale-setting",
		Severity: lint.Warning,
		Summary:  "The repository sets a gate that is removed, misspelt, or locked at the other value.",
		Doc: "It reads all that `gatelog upgrade` reads, such as manifests, charts and scripts, and the code blocks of Markdown. " +
			"Only the project's own gates count, past or present, and near misses of their names. Settings for Kubernetes' components are left alone.",
	},
	needs: func(in *input, needs *Needs) {
		needMentions(in, needs)
		for _, setting := range in.ownSettings {
			if !in.gates.has(setting.Gate) && !in.isElsewhere(setting.Gate) {
				needPast(in, needs)
				return
			}
		}
	},
	run: func(in *input, pass *lint.Pass) {
		if !in.hasMentions(pass) {
			return
		}
		for group, setting := range in.ownSettings {
			if fault := in.settingFault(group, setting); fault != "" {
				at := decl.SpanIn(setting.File, setting.Line, setting.Column, len(setting.Gate))
				pass.Report(finding(setting.Gate, at, "this sets %s, %s", setting.Gate, fault))
			}
		}
	},
}

// ownSettings yields the settings that may be for the project's own programs.
func (in *input) ownSettings(yield func(settings.Group, settings.Setting) bool) {
	if in.Mentions == nil {
		return
	}
	for _, group := range in.Mentions.Settings {
		for _, setting := range group.Settings {
			isOthers := setting.Prefixed || group.IsSurelyKubernetes()
			if !isOthers && !settings.HasPlaceholder(setting.Gate) && !yield(group, setting) {
				return
			}
		}
	}
}

func (in *input) settingFault(group settings.Group, setting settings.Setting) string {
	name := setting.Gate
	// Kubernetes may have a gate of the same name, so the gates beside it must tell whose it is.
	isOwn := func(s settings.Setting) bool { return in.gates.has(s.Gate) && !in.Foreign(s.Gate) }
	isSurelyOwn := func() bool { return slices.ContainsFunc(group.Settings, isOwn) || !in.Foreign(name) }
	switch {
	case in.gates.has(name):
		if on, isValid := setting.In(in.syntaxOf(name)).On(); isValid && group.Versions == nil && in.isLockedAt(name, !on) && isSurelyOwn() {
			return fmt.Sprintf("which is locked %s, so the program will not start; delete the setting", english.OnOff(!on))
		}
	case in.isElsewhere(name):
	case in.wasEverGate(name):
		if isSurelyOwn() {
			return "which has been removed; delete the setting"
		}
	case !in.Foreign(name):
		return in.typoFault(name, group)
	}
	return ""
}

func (in *input) syntaxOf(name string) featuregates.Syntax { return in.declarationsOf[name][0].Syntax }

// isLockedAt reports whether every program that has a gate locks it at a value.
func (in *input) isLockedAt(name string, on bool) bool {
	return !slices.ContainsFunc(in.declarationsOf[name], func(d decl.Declaration) bool {
		spec, _ := newest(d)
		return !spec.Locked || spec.Default != on
	})
}

func (in *input) typoFault(name string, group settings.Group) string {
	meant, _ := spelling.Meant(name, in.gates.names())
	// A chart may have keys of its own for the gates, such as "widgetCache".
	isChartKey := group.FromConfig && meant != "" && unicode.IsLower(rune(name[0])) && unicode.IsUpper(rune(meant[0]))
	if meant == "" || isChartKey {
		return ""
	}
	return fmt.Sprintf("which is no gate; did you mean %s?", meant)
}
