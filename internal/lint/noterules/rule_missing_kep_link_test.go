package noterules

import "testing"

func TestMissingKEPLink(t *testing.T) {
	const kep = "https://kep.k8s.io/1"
	unlinked := func(name string) func(*Facts) {
		return func(f *Facts) { f.Unlinked = []string{name} }
	}
	fires(t, missingKEPLink, cases{
		"a new gate":                         {after: fooBar(alpha), want: "features.go:11:3: #1: warning: FooBar is new or promoted"},
		"a promotion, at the newest entry":   {before: fooBar(alpha), after: fooBar(alpha, beta), want: "features.go:12:3: #1"},
		"an address that is no KEP":          {body: "See https://example.com/1", after: fooBar(alpha), want: "links to a KEP"},
		"missing-kep fired for another gate": {after: fooBar(alpha), adjust: unlinked("BarBaz"), want: "FooBar is new"},
		"a waiver of another rule":           {after: fooBar(alpha).commented("gatelog:ignore gate-claim small"), want: "FooBar is new"},
		"another pull request has the link":  {merges: []merge{{body: kep}, {leaves: fooBar(alpha)}}, want: "#2: warning"},
	})
	quiet(t, missingKEPLink, cases{
		"no change":                       {before: fooBar(alpha), after: fooBar(alpha)},
		"only the default changes":        {before: fooBar(betaOff), after: fooBar(beta)},
		"a demotion":                      {before: fooBar(beta), after: fooBar(alpha)},
		"a removal":                       {before: fooBar(ga), after: gates{}},
		"a link on the gate":              {after: fooBar(alpha).commented("kep: " + kep)},
		"a link that the gate had before": {before: fooBar(alpha).commented("kep: " + kep), after: fooBar(beta)},
		"a link that the gate got later":  {merges: []merge{{leaves: fooBar(alpha)}}, after: fooBar(alpha).commented("kep: " + kep)},
		"a KEP in the description":        {body: "See " + kep, after: fooBar(alpha)},
		"a docs block":                    {body: "```docs\n- Design: https://example.com/1\n```", after: fooBar(alpha)},
		"missing-kep has fired":           {after: fooBar(alpha), adjust: unlinked("FooBar")},
		"a waiver":                        {after: fooBar(alpha).commented("gatelog:ignore missing-kep-link small")},
	})
}
