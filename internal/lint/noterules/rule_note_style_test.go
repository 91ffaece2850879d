package noterules

import (
	"strings"
	"testing"
)

func TestNoteStyleTense(t *testing.T) {
	fires(t, noteStyle, cases{
		"an imperative":                {body: says("Add a flag."), want: `#1: note: the note needs an edit: start with "Added", not "Add"`},
		"an ending in s":               {body: says("Removes a flag."), want: `"Removed", not "Removes"`},
		"an ending in es":              {body: says("Fixes a leak."), want: `"Fixed", not "Fixes"`},
		"lower case":                   {body: says("fix a leak."), want: `"Fixed", not "fix"`},
		"a doubled letter":             {body: says("Drop a flag."), want: `"Dropped"`},
		"an irregular verb":            {body: says("Make it faster."), want: `"Made"`},
		"after a component":            {body: says("kube-proxy: fix a leak."), want: `"Fixed"`},
		"after a prefix of 30 letters": {body: says(strings.Repeat("a", 30) + ": fix a leak."), want: `"Fixed"`},
	})
	quiet(t, noteStyle, cases{
		"the past tense":                 {body: aNote},
		"a noun before to":               {body: says("Changes to the cache are logged.")},
		"a noun before of":               {body: says("Upgrade of a node is faster.")},
		"a word that starts like a verb": {body: says("Address lookups are faster.")},
		"a verb that comes later":        {body: says("Nodes add a label.")},
		"code first":                     {body: says("`add` is faster.")},
		"after a prefix of 31 letters":   {body: says(strings.Repeat("a", 31) + ": fix a leak.")},
	})
}

func TestNoteStyleFinalStop(t *testing.T) {
	fires(t, noteStyle, cases{
		"no stop":                   {body: says("Fixed a leak"), want: "end it with a full stop"},
		"a stop only in the middle": {body: says("Fixed a leak. It was small"), want: "full stop"},
		"code at the end":           {body: says("Fixed `get`"), want: "full stop"},
		"each note":                 {body: says("Fixed a leak") + says("Fixed a crash"), want: "full stop", more: 1},
		"two faults in one finding": {body: says("Fix a leak"), want: `not "Fix"; end it with a full stop`},
	})
	quiet(t, noteStyle, cases{
		"an exclamation mark":    {body: says("Fixed a leak!")},
		"a stop inside brackets": {body: says("Fixed a leak. (It was small.)")},
		"an address":             {body: says("Fixed a leak, see https://example.com/1")},
		"a list":                 {body: says("Fixed these:\n- a leak\n- a crash")},
		"a code sample":          {body: "````release-note\nFixed this:\n```\nget all\n```\n````"},
	})
}

func TestNoteStyleBackticks(t *testing.T) {
	fires(t, noteStyle, cases{
		"a gate":                        {body: says("Fixed FooBar."), after: fooBar(alpha), want: "put FooBar in backticks"},
		"something called a gate":       {body: says("Added the BarBaz feature gate."), want: "put BarBaz in backticks"},
		"a gate that is an acronym":     {body: says("Fixed DRA."), after: declare("DRA", alpha), want: "put DRA in"},
		"a flag":                        {body: says("Added --dry-run."), want: "put --dry-run in backticks"},
		"several, sorted and each once": {body: says("Added --zone and --all (--zone wins)."), want: "put --all and --zone in"},
	})
	quiet(t, noteStyle, cases{
		"in backticks":                    {body: says("Fixed `FooBar` and `get --all`."), after: fooBar(alpha)},
		"in an address":                   {body: says("Fixed https://example.com/FooBar today."), after: fooBar(alpha)},
		"a name that is no gate":          {body: says("Fixed BarBaz."), after: fooBar(alpha)},
		"an acronym before the word gate": {body: says("Added the CSI feature gates.")},
		"two hyphens as a dash":           {body: says("Fixed a leak--at last.")},
	})
}

func TestNoteStyleTemplateText(t *testing.T) {
	const prompt = "Say here what users will notice."
	fires(t, noteStyle, cases{
		"the project's template": {body: says("Fixed a leak.\n" + prompt), template: prompt, want: "delete the template's text"},
		"Kubernetes' template":   {body: says("Enter your release note here."), want: "delete the template's text"},
	})
	quiet(t, noteStyle, cases{
		"a long line of the author's":            {body: says(prompt), template: "Say something else."},
		"a short line that the template has too": {body: aNote, template: "Such as: Fixed a leak."},
	})
}
