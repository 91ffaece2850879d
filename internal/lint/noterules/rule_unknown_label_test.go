package noterules

import "testing"

func TestUnknownLabelOfAKind(t *testing.T) {
	fires(t, unknownLabel, cases{
		"a slip":                                 {body: "/kind featrue", want: `#1: warning: "/kind featrue" asks for the label "kind/featrue"`},
		"a slip gets a suggestion":               {body: "/kind featrue", want: "did you mean feature?"},
		"the start of a kind":                    {body: "/kind docum", want: "did you mean documentation?"},
		"a kind with a tail":                     {body: "/kind bugfix", want: "did you mean bug?"},
		"near nothing":                           {body: "/kind wizardry", want: "use one of api-change, bug, cleanup,"},
		"no letter":                              {body: "/kind bug (?)", want: "remove it from the line"},
		"only the first of a line":               {body: "/kind bug wizardry sorcery", want: `"kind/wizardry"`},
		"each line":                              {body: "/kind wizardry\n/kind sorcery", want: `"kind/sorcery"`, more: 1},
		"the template has it as a SIG":           {body: "/kind wizardry", template: "/sig wizardry", want: `"kind/wizardry"`},
		"a kind from two sources is listed once": {body: "/kind wizardry", labels: "kind/bug", want: "api-change, bug, cleanup,"},
	})
	quiet(t, unknownLabel, cases{
		"a section's":        {body: "/kind regression"},
		"in capitals":        {body: "/kind Bug"},
		"the template's":     {body: "/kind wizardry", template: "> /kind wizardry"},
		"a real label's":     {merges: []merge{{body: "/kind wizardry"}, {labels: "kind/wizardry"}}},
		"one of known.kinds": {body: "/kind wizardry", config: "known: {kinds: [wizardry]}"},
		"a removal":          {body: "/remove-kind wizardry"},
		"an area":            {body: "/area wizardry"},
	})
}

func TestUnknownLabelOfASIG(t *testing.T) {
	fires(t, unknownLabel, cases{
		"a slip":                     {body: "/sig netwrok", want: `"sig/netwrok", which is not known; did you mean network?`},
		"a slip of four letters":     {body: "/sig nodr", want: "did you mean node?"},
		"malformed and near nothing": {body: "/sig <yours>", want: `"sig/<yours>"`},
	})
	quiet(t, unknownLabel, cases{
		"a known one":             {body: "/sig node"},
		"near nothing":            {body: "/sig wizardry"},
		"a slip of three letters": {body: "/sig nod"},
		"the template's":          {body: "/sig nodes", template: "`/sig nodes`"},
		"a real label's":          {body: "/sig nodes", labels: "sig/nodes"},
		"one of known.sigs":       {body: "/sig nodes", config: "known: {sigs: [node, nodes]}"},
	})
}
