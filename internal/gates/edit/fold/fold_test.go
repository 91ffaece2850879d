package fold_test

import (
	"strings"
	"testing"

	"github.com/gatelog/gatelog/internal/gates/edit/fold"
)

func TestConditions(t *testing.T) {
	check(t, []example{
		{name: "and, or and not", before: "use(ASK && a, a && ASK, !ASK || b, b || !ASK)", after: "use(a, a, b, b)"},
		{name: "a dead call goes", isOff: true, before: "use(ASK && call() || a)", after: "use(a)"},
		{name: "harmless operands go", isOff: true, before: "use(len(x.y) > 0 && features.Enabled(features.Other) && ASK || a)", after: "use(a)"},
		{name: "a call before the gate stays", isOff: true, before: "use(call() && ASK && dead())", after: "use(call() && false)", left: []string{"use(call() && false) => was a read"}},
		{name: "so does what may panic", isOff: true, before: "use(list[3] && ASK)", after: "use(list[3] && false)", left: []string{"use(list[3] && false) => was a read"}},
		{name: "needless brackets go", before: "use((ASK && a) || b, ASK && (a || b), !(ASK && !a))", after: "use(a || b, a || b, a)"},
		{name: "needed brackets stay", before: "use(c && (ASK && (a || b)), !(ASK && a == b))\nif ASK && (x == T{}) {\nuse()\n}", after: "use(c && (a || b), !(a == b))\nif (x == T{}) {\nuse()\n}"},
		{name: "compared with a constant", before: "if ASK == false {\noff()\n}\nuse()", after: "use()"},
		{name: "compared with what may be an interface", before: "use(ASK == x)", after: "use(true == x)", left: []string{"use(true == x) => was a read"}},
		{name: "people's own constants stay", before: "if true && ASK {\nuse(false || a)\n}", after: "if true {\nuse(false || a)\n}"},
		{name: "a comment between operands moves up", before: "use(func() bool {\nreturn ASK &&\n// Why b.\nb\n})", after: "use(func() bool {\n// Why b.\nreturn b\n})"},
	})
}

func TestBranches(t *testing.T) {
	check(t, []example{
		{name: "else if", before: "if a {\none()\n} else if !ASK {\ntwo()\n} else if ASK {\nthree()\n} else {\nfour()\n}", after: "if a {\none()\n} else {\nthree()\n}"},
		{name: "a dead last branch", isOff: true, before: "if a {\none()\n} else if ASK {\ntwo()\n}", after: "if a {\none()\n}"},
		{name: "the init statement stays", before: "if n := count(); ASK {\nuse(n)\n}", after: "n := count()\nuse(n)"},
		{name: "calls in a settled condition stay", isOff: true, before: "if call() && ASK {\non()\n} else {\noff()\n}", after: "_ = call()\noff()", left: []string{"_ = call() => no longer needed"}},
		{name: "unreachable code goes", before: "if ASK {\nreturn\n}\n\n// The old way.\nold()", after: "return"},
		{name: "and so it does further out", before: "if a {\nif ASK {\nreturn\n}\n} else {\npanic(1)\n}\nold()", after: "if a {\nreturn\n} else {\npanic(1)\n}"},
		{name: "and after a select", before: "select {\ncase <-a:\nif ASK {\nreturn\n}\ndefault:\nreturn\n}\nold()", after: "select {\ncase <-a:\nreturn\ndefault:\nreturn\n}"},
		{name: "but not after a loop that is left by its label", before: "outer:\nfor ASK {\nfor {\nbreak outer\n}\n}\nuse()", after: "outer:\nfor {\nfor {\nbreak outer\n}\n}\nuse()"},
		{name: "a goto may reach it", before: "if a {\ngoto end\n}\nif ASK {\nreturn\n}\nend:\nuse()", after: "if a {\ngoto end\n}\nreturn\nend:\nuse()"},
		{name: "an emptied branch goes", isOff: true, before: "if a {\nif ASK {\non()\n}\n}\nif b {\nuse()\n} else {\nif ASK {\non()\n}\n}", after: "if b {\nuse()\n}"},
		{name: "unless its condition has a call", isOff: true, before: "if call() {\nif ASK {\non()\n}\n}", after: "if call() {\n}", left: []string{"if call() { => is empty"}},
		{name: "a dead case", isOff: true, before: "switch {\n// On.\ncase ASK:\non()\n// Either.\ncase a, ASK:\none()\n}", after: "switch {\n// Either.\ncase a:\none()\n}"},
		{name: "a case that is always taken", before: "switch {\ndefault:\nnever()\ncase a:\none()\ncase ASK:\non()\ncase b:\nnever()\n}", after: "switch {\ncase a:\none()\ndefault:\non()\n}"},
		{name: "a switch with one way left", before: "switch {\ncase ASK:\non()\ndefault:\noff()\n}", after: "on()"},
		{name: "a break keeps it", before: "switch {\ncase ASK:\nif a {\nbreak\n}\non()\n}", after: "switch {\ndefault:\nif a {\nbreak\n}\non()\n}"},
		{name: "fallthrough stops folding", before: "switch {\ncase a:\nfallthrough\ncase !ASK:\nuse()\n}", after: "switch {\ncase a:\nfallthrough\ncase false:\nuse()\n}", left: []string{"case false: => was a read"}},
		{name: "a case that returns ends only itself", before: "switch x {\ncase 1:\nif ASK {\nreturn\n}\ncase 2:\nuse()\n}", after: "switch x {\ncase 1:\nreturn\ncase 2:\nuse()\n}"},
		{name: "loops", before: "for !ASK {\nnever()\n}\nfor ASK {\nalways()\n}\nnever()", after: "for {\nalways()\n}"},
		{name: "an unused label goes", before: "outer:\nfor range a {\nif !ASK {\nbreak outer\n}\nuse()\n}", after: "for range a {\nuse()\n}"},
		{name: "a value that is replaced at once", before: "port := 1\nif ASK {\nport = 2\n}\nuse(port)", after: "port := 1\nport = 2\nuse(port)", left: []string{"port = 2 => always replaces"}},
		{name: "one that is added to", before: "n := 1\nif ASK {\nn = n + 2\n}\nuse(n)", after: "n := 1\nn = n + 2\nuse(n)"},
	})
}

func TestScopes(t *testing.T) {
	const apart = "{ => keep a name apart"
	check(t, []example{
		{name: "a name of its own", before: "if ASK {\nn := 2\nuse(n)\n}\nif n := 3; a {\nuse(n, x.n)\n}", after: "n := 2\nuse(n)\nif n := 3; a {\nuse(n, x.n)\n}"},
		{name: "declared before", before: "n := 1\nuse(n)\nif ASK {\nn := 2\nuse(n)\n}", after: "n := 1\nuse(n)\n{\nn := 2\nuse(n)\n}", left: []string{apart}},
		{name: "declared after", before: "if ASK {\nn := 2\nuse(n)\n}\nn := 1\nuse(n)", after: "{\nn := 2\nuse(n)\n}\nn := 1\nuse(n)", left: []string{apart}},
		{name: "the package's name is needed later", before: "if ASK {\nn := 2\nuse(n)\n}\nuse(n)", after: "{\nn := 2\nuse(n)\n}\nuse(n)", left: []string{apart}},
		{name: "the clash is in dead code", before: "if ASK {\nn := 2\nuse(n)\nreturn\n}\nn := 1\nuse(n)", after: "n := 2\nuse(n)\nreturn"},
		{name: "a local hides the package", before: "features := mine()\nif ASK {\nuse()\n}"},
	})
}

func TestLocals(t *testing.T) {
	check(t, []example{
		{name: "one that holds the answer", before: "on := ASK\noff := !on\nif off {\nnever()\n}\nuse(T{on: on && a})", after: "use(T{on: a})"},
		{name: "among others", before: "var (\nn = 1\non = ASK\n)\nm, off := 2, !ASK\nuse(n, m, on && a, off || b)", after: "var (\nn = 1\n)\nm := 2\nuse(n, m, a, b)"},
		{name: "one that changes", before: "on := ASK\nif a {\non = false\n}\nuse(on)", after: "on := true\nif a {\non = false\n}\nuse(on)", left: []string{"on := true => was a read"}},
		{name: "one whose address is taken", before: "on := ASK\nuse(&on)", after: "on := true\nuse(&on)", left: []string{"on := true => was a read"}},
		{name: "one of another type", before: "var on any = ASK\nuse(on)", after: "var on any = true\nuse(on)", left: []string{"var on any = true => was a read"}},
		{name: "unused ones go in turn", before: "a := 1\nb := []int{a}\nb = nil\nif !ASK {\nuse(b)\n}\nuse()", after: "use()"},
		{name: "their calls stay", before: "n, err := count()\nm, err := count()\nif !ASK {\nuse(m)\n}\nuse(n, err)", after: "n, err := count()\n_, err = count()\nuse(n, err)", left: []string{"_, err = count() => no longer needed"}},
		{name: "in loops", before: "for i, v := range a {\nif !ASK {\nuse(v)\n}\nuse(i)\n}\nfor _, v := range b {\nuse(ASK || v)\n}", after: "for i := range a {\nuse(i)\n}\nfor range b {\nuse(true)\n}", left: []string{"use(true) => was a read"}},
		{name: "in a type switch", before: "switch v := x.(type) {\ncase int:\nif !ASK {\nuse(v)\n}\nuse()\n}", after: "switch x.(type) {\ncase int:\nuse()\n}"},
		{name: "one that a case of it assigns to", before: "switch v := x.(type) {\ncase int:\nv, on := 1, ASK\nuse(v, on && a)\n}", after: "switch v := x.(type) {\ncase int:\nv = 1\nuse(v, a)\n}"},
		{name: "the key of a map is a use", before: "key := 1\nif !ASK {\nuse(key)\n}\nuse(map[int]int{key: 2}, other.Counts{key: 2})", after: "key := 1\nuse(map[int]int{key: 2}, other.Counts{key: 2})"},
	})
}

func TestComments(t *testing.T) {
	check(t, []example{
		{name: "those of live code stay", before: "// Choose.\nif ASK { // the new way\n// First.\non() // fast\n} else {\noff() // slow\n}", after: "// Choose.\n// the new way\n// First.\non() // fast"},
		{name: "that of a dead paragraph goes", before: "use()\n\n// Warm up slowly.\nif !ASK {\noff()\n}\n\nuse()", after: "use()\n\nuse()"},
		{name: "one that heads more stays", before: "// Warm up.\nif !ASK {\noff()\n}\nwarm()", after: "// Warm up.\nwarm()"},
		{name: "so does one above an early return", before: "// Warm up.\nif !ASK {\nreturn\n}\n\nwarm()", after: "// Warm up.\n\nwarm()"},
		{name: "unless it is about the gate", before: "// This needs the feature gate.\nif !ASK {\nreturn\n}\n\nwarm()", after: "warm()"},
		{name: "a feature is not always a gate", before: "// Warm up each feature.\nif !ASK {\noff()\n}\nwarm()", after: "// Warm up each feature.\nwarm()"},
		{name: "operands keep theirs", before: "use(a && // first\nASK && // gated\n// Then.\nb)", after: "use(a && // first\n// Then.\nb)"},
		{name: "in an else if", before: "if a {\none()\n} else if ASK &&\n// Why b.\nb {\ntwo()\n}", after: "if a {\none()\n} else if b {\n// Why b.\ntwo()\n}"},
		{name: "a raw string is not indented anew", before: "if ASK {\nuse(`a\n\t\tb`)\n}", after: "use(`a\n\t\tb`)"},
	})
}

func TestWhatIsARead(t *testing.T) {
	helpers := map[string]string{"app/helpers.go": `package app
func isFeatureEnabled(f features.Feature) bool { return features.Enabled(f) }
func enabledHere(f features.Feature) bool { return isLinux && features.Enabled(f) }
func (s server) Enabled(f features.Feature) bool { s.count++; return features.Enabled(f) }
`}
	const byHand = " => fold it by hand"
	check(t, []example{
		{name: "a helper that passes the question on", others: helpers, before: "use(isFeatureEnabled(features.Cache) && a)", after: "use(a)"},
		{name: "by its name in a string", before: `use(gates.Enabled("Cache") && a, plugins.Enabled("Cache"))`, after: `use(a, plugins.Enabled("Cache"))`},
		{name: "a helper that knows more", others: helpers, before: "use(enabledHere(features.Cache))", left: []string{"use(enabledHere(features.Cache))" + byHand}},
		{name: "a method that does more", others: helpers, before: "use(s.Enabled(features.Cache))", left: []string{"use(s.Enabled(features.Cache))" + byHand}},
		{name: "a method that cannot be seen", before: "use(tenant.Enabled(features.Cache))", left: []string{"use(tenant.Enabled(features.Cache))" + byHand}},
		{name: "unless it is of a set of gates", before: "use(func(g featuregate.FeatureGate) bool { return g.Enabled(features.Cache) && a })", after: "use(func(g featuregate.FeatureGate) bool { return a })"},
		{
			name:   "a helper beside the library",
			others: map[string]string{"features/more.go": "package features\nfunc IsEnabled(f Feature) bool { return Enabled(f) && isLinux }\n"},
			before: "use(features.IsEnabled(features.Cache))", left: []string{"use(features.IsEnabled(features.Cache))" + byHand},
		},
		{name: "another's gates", before: "use(isEnabled(shoot, features.Cache))", left: []string{"use(isEnabled(shoot, features.Cache))" + byHand}},
		{name: "a call gives the gates", before: "use(load().Enabled(features.Cache))", left: []string{"use(load().Enabled(features.Cache))" + byHand}},
		{name: "two results", before: "on, err := remote.Enabled(features.Cache)\nuse(on, err)", left: []string{"on, err := remote.Enabled(features.Cache)" + byHand}},
		{
			name:   "outside a function",
			before: "package app\n\nimport \"example.com/widgets/features\"\n\nvar on = ASK\n",
			after:  "package app\n\nvar on = true\n", left: []string{"var on = true => was a read"},
		},
	})
}

func TestGeneratedCodeIsListedAndLeft(t *testing.T) {
	text := []byte("// Code generated by gen. DO NOT EDIT.\n\n" + source(t, "use(ASK)"))
	file, gate := fold.File{Name: "app/app.go", Text: text, Saved: text}, cacheIn(t, nil)
	result, err := fold.Fold(file, gate)
	left := fold.Remaining(file, gate)
	if err != nil || string(result.Text) != string(text) || len(left) != 1 || !strings.Contains(left[0].Message, "generated") {
		t.Errorf("got %v, %v and\n%s", err, left, result.Text)
	}
}

func TestSettingsInTests(t *testing.T) {
	const table = "cases := []struct{ gates map[features.Feature]bool }{\n{\nname: 1,\n%s},\n}\nfor _, c := range cases {\n%s\n}"
	withCase := func(field, use string) string {
		return strings.Replace(strings.Replace(table, "%s", field, 1), "%s", use, 1)
	}
	const written = "c.gates[x] = true\nSetFeatureGates(t, c.gates)"
	const only = "gates: map[features.Feature]bool{features.Cache: true},\n"
	check(t, []example{
		{
			name: "the lasting value", isTest: true,
			before: "// Turn the gate on.\nSetFeatureGateDuringTest(t, features.Cache, true)\ndefer util.SetFeatureGateDuringTest(t, g, features.Cache, true)()\n" +
				"BeforeEach(func() {\nDeferCleanup(WithFeatureGate(g, features.Cache, true))\n})\n\nuse()",
			after: "use()",
		},
		{name: "the other value", isTest: true, before: "SetFeatureGateDuringTest(t, features.Cache, false)", left: []string{"SetFeatureGateDuringTest(t, features.Cache, false) => turns Cache off"}},
		{
			name: "a read in a test of it stays", isTest: true, before: "gates.Set(\"Other=true,Cache=false\")\nif ASK {\nt.Fail()\n}",
			left: []string{"if ASK { => in a test that may turn it off", `gates.Set("Other=true,Cache=false") => turns Cache off`},
		},
		{name: "a longer name is another gate's", isTest: true, before: "gates.Set(\"BigCache=false\")\nuse(ASK && a)", after: "gates.Set(\"BigCache=false\")\nuse(a)"},
		{name: "either value", isTest: true, before: "SetFeatureGateDuringTest(t, features.Cache, c.on)", left: []string{"SetFeatureGateDuringTest(t, features.Cache, c.on) => may turn"}},
		{name: "for some cases only", isTest: true, before: "if c.on {\nSetFeatureGateDuringTest(t, features.Cache, true)\n}", after: "if c.on {\n}", left: []string{"if c.on { => cases that skip it"}},
		{name: "outside tests", before: "SetFeatureGate(features.Cache, true)"},
		{name: "one of several in a map", isTest: true, before: "gates := map[string]bool{string(features.Cache): true, \"Other\": true}\ng.SetFromMap(gates)", after: "gates := map[string]bool{\"Other\": true}\ng.SetFromMap(gates)"},
		{name: "what a test expects", isTest: true, before: "Expect(config).To(Equal(Config{FeatureGates: map[string]bool{string(features.Cache): true}}))"},
		{name: "a field that is only applied", isTest: true, before: withCase(only, "SetFeatureGates(t, c.gates)"), after: withCase("", "SetFeatureGates(t, c.gates)")},
		{name: "a field that is written to", isTest: true, before: withCase(only, written), after: withCase("gates: map[features.Feature]bool{},\n", written)},
	})
}

func TestListsOfARemovedGate(t *testing.T) {
	const told = " => is taken out of this list"
	file := func(code string) string {
		return "package app\n\nimport \"example.com/widgets/features\"\n\nvar _ = features.Other\n\n" + code + "\n"
	}
	const near = "agent/features/features.go"
	check(t, []example{
		{
			name: "slices and sets", isRemoved: true, file: near,
			before: "a := []features.Feature{\nfeatures.Cache, // fast\nfeatures.Other,\n}\nb := sets.New(features.Other, features.Cache)\nuse(a, b, features.Pick(features.Cache))",
			after:  "a := []features.Feature{\nfeatures.Other,\n}\nb := sets.New(features.Other)\nuse(a, b, features.Pick())",
		},
		{
			name: "dependencies", isRemoved: true, file: near,
			before: "AddDependencies(map[features.Feature][]features.Feature{\nfeatures.Cache: {a},\nb: {features.Cache},\nc: {a, features.Cache},\n})",
			after:  "AddDependencies(map[features.Feature][]features.Feature{\nc: {a},\n})",
		},
		{
			name: "a map that lists every gate", isRemoved: true, file: near,
			before: file("var needs = map[features.Feature][]features.Feature{\na: {},\nb: {features.Cache},\n}"),
			after:  file("var needs = map[features.Feature][]features.Feature{\na: {},\nb: {},\n}"),
		},
		{
			name: "a variable far from the gates is listed", isRemoved: true,
			before: file("var own = []features.Feature{features.Cache, a}"), after: file("var own = []features.Feature{a}"), left: []string{"var own = []features.Feature{a}" + told},
		},
		{
			name: "and so is a setting that is passed on", isRemoved: true,
			before: "use(map[string]bool{string(features.Cache): ASK})", after: "use(map[string]bool{})", left: []string{"use(map[string]bool{})" + told},
		},
		{name: "not what the gate starts", isRemoved: true, file: near, before: file("var starters = map[features.Feature]func(){features.Cache: start}")},
		{name: "not what something requires", isRemoved: true, before: file("var c = controller{requires: []features.Feature{features.Cache}}")},
		{name: "not a local far from the gates", isRemoved: true, before: "wanted := []features.Feature{features.Cache}\nuse(wanted)"},
		{name: "not a question about several", isRemoved: true, file: near, before: "use(features.Any(features.Other, features.Cache))"},
		{name: "not the list of a loop", isRemoved: true, file: near, before: "for _, f := range []features.Feature{features.Cache} {\nuse(f)\n}"},
		{name: "not a field", isRemoved: true, before: file("var p = pair{features.Cache, 1}")},
		{name: "not a string", isRemoved: true, before: file(`var a, b = []string{"Cache"}, map[string]int{"Cache": 1}`)},
		{name: "not in a test", isRemoved: true, isTest: true, before: file("var own = []features.Feature{features.Cache}")},
		{name: "not while the gate stays", before: file("var own = []features.Feature{features.Cache}")},
		{name: "its name in a message", isRemoved: true, before: `use(fmt.Errorf("%s is gone", features.Cache))`, after: `use(fmt.Errorf("%s is gone", "Cache"))`},
		{name: "not in text for a program", isRemoved: true, before: `use(fmt.Sprintf("run --gates %s=true", features.Cache), string(features.Cache)+"=")`},
	})
}

func TestImports(t *testing.T) {
	file := func(imports, body string) string {
		return "package app\n\n" + imports + "\n\nfunc f() {\n" + body + "\n}\n"
	}
	const ownImport = `"example.com/widgets/features"`
	check(t, []example{
		{
			name:   "those that only dead code needed",
			others: map[string]string{"odd/odd.go": "package even\n"},
			before: file("import (\n\"fmt\"\n\"strings\"\n\n\"sigs.k8s.io/yaml.v3\"\nmeta \"k8s.io/meta/v1\"\n\"k8s.io/core/v1\"\n\"k8s.io/semver/v3\"\n\n"+ownImport+"\n\"example.com/widgets/odd\"\n)",
				"if !ASK {\nuse(strings.A, yaml.A, meta.A, v1.A, semver.A, even.A)\n}\nfmt.Println()"),
			after: file("import (\n\"fmt\"\n)", "fmt.Println()"),
		},
		{name: "a package that is not named like its path", before: file("import (\n"+ownImport+"\n\"k8s.io/model/go\"\n. \"k8s.io/dsl\"\n)", "use(ASK || Is(client.On))"), after: file("", "use(true)"), left: []string{"use(true) => was a read"}},
		{name: "which may still be needed", before: file("import (\n"+ownImport+"\n\"x.io/model/go\"\n)", "use(!ASK && client.On || client.Off)"), after: file("import (\n\"x.io/model/go\"\n)", "use(client.Off)")},
		{name: "a dot import", before: file("import . "+ownImport, "use(Enabled(Cache) && a)"), after: file("", "use(a)")},
		{name: "one that is still needed", before: file("import . "+ownImport, "use(Enabled(Cache) && Enabled(Other))"), after: file("import . "+ownImport, "use(Enabled(Other))")},
		{
			name:   "a package that acts when it is loaded",
			others: map[string]string{"plugin/plugin.go": "package plugin\n\nimport \"example.com/widgets/flags\"\n", "flags/flags.go": "package flags\n\nvar size = flag.Int()\n"},
			before: file("import (\n"+ownImport+"\n\"example.com/widgets/plugin\"\n)", "use(ASK || plugin.On)"),
			after:  file("import (\n_ \"example.com/widgets/plugin\"\n)", "use(true)"),
			left:   []string{`_ "example.com/widgets/plugin" => when it is loaded`, "use(true) => was a read"},
		},
		{
			name:   "another module's package may act too",
			before: file("import (\n"+ownImport+"\n\"example.org/driver\"\n)", "use(!ASK && driver.On || a)"),
			after:  file("import (\n_ \"example.org/driver\"\n)", "use(a)"),
			left:   []string{`_ "example.org/driver" => when it is loaded`},
		},
		{
			name:   "unless the package loads it anyway",
			others: map[string]string{"app/other.go": "package app\n\nimport \"example.org/driver\"\n\nvar on = driver.On\n"},
			before: file("import (\n"+ownImport+"\n\"example.org/driver\"\n)", "use(!ASK && driver.On || a)"),
			after:  file("", "use(a)"),
		},
		{name: "or it is Kubernetes' own", before: file("import (\n"+ownImport+"\n\"k8s.io/klog/v2\"\n)", "use(!ASK && klog.On || a)"), after: file("", "use(a)")},
		{
			name: "unless another import loads it",
			others: map[string]string{
				"plugin/plugin.go": "package plugin\n\nfunc init() { register() }\n",
				"all/all.go":       "package all\n\nimport _ \"example.com/widgets/plugin\"\n",
			},
			before: file("import (\n\"example.com/widgets/all\"\n"+ownImport+"\n\"example.com/widgets/plugin\"\n)", "use(!ASK && plugin.On || all.On)"),
			after:  file("import (\n\"example.com/widgets/all\"\n)", "use(all.On)"),
		},
	})
}

func TestUnused(t *testing.T) {
	const rest = "package app\n\nconst delay = 1\n\nfunc old() {}\n\nfunc (s server) drain() {}\n\nfunc shared() {}\n\nfunc other() { shared() }\n"
	text := []byte(source(t, "if !ASK {\nold()\nshared()\ns.drain(delay)\n}"))
	result, err := fold.Fold(fold.File{Name: "app/app.go", Text: text, Saved: text}, withValue(cacheIn(t, nil), true))
	if err != nil {
		t.Fatal(err)
	}
	folded := cacheIn(t, map[string]string{"app/app.go": string(result.Text), "app/rest.go": rest})
	var lines []int
	for _, l := range fold.Unused(folded.Finder, "app/app.go", result.Dropped) {
		lines = append(lines, l.Line)
	}
	if len(lines) != 3 || lines[0] != 3 || lines[1] != 7 || lines[2] != 5 {
		t.Errorf("the unused are on the lines %v, want those of delay, drain and old", lines)
	}
}

func withValue(gate fold.Gate, on bool) fold.Gate {
	gate.On = on
	return gate
}
