package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestStaleSetting(t *testing.T) {
	now := unversioned(`"WidgetCache": {Beta on},`, `"Resize": {GA on locked},`)
	past := map[string]tree{"1.34": now, "1.33": unversioned(`"Legacy": {GA on locked},`, `"Upstream": {Beta on},`)}
	sets := func(name string, files tree, want ...finding) example {
		return example{name: name, releases: past, head: now.and(files), want: want}
	}
	flag := func(list string) tree { return file("run.sh", "manager --feature-gates="+list) }
	removed := finding{gate: "Legacy", says: "Legacy, which has been removed", at: "Legacy"}
	check(t, "stale-setting", lint.Warning, []example{
		sets("removed", flag("WidgetCache=true,Legacy=true"), removed),
		sets("misspelt", flag("WidgetCashe=true"), finding{gate: "WidgetCashe", says: "did you mean WidgetCache?"}),
		sets("locked at the other value", flag("Resize=false"), finding{gate: "Resize", says: "locked on"}),
		sets("in a chart's values", file("chart/values.yaml", "featureGates:", "  Legacy: true"), removed),
		sets("in a template", file("chart/templates/a.yaml", "{{- if .Values.a }}", "name: {{ .Name }}", "featureGates:", "  Legacy: true", "{{- end }}"), removed),
		sets("in a page's example", file("a.md", "1. Set this:", "", "   ```yaml", "   ...", "   featureGates:", "     Legacy: true", "   ```"), removed),
		sets("with CRLF", tree{"a.md": "```sh\r\nmanager \\\r\n  --feature-gates=Legacy=true\r\n```\r\n"}, removed),
		sets("a name that Kubernetes has too, beside an own gate", flag("Upstream=true,WidgetCache=true"), finding{gate: "Upstream", says: "removed"}),
		sets("that name alone", flag("Upstream=true")),
		sets("it has moved to a dependency", flag("Legacy=true").and(file("a.go", "package features", "var _ = gate.Enabled(dependency.Legacy)"))),
		sets("in lower case, in a flag", flag("widgetCache=true"), finding{gate: "widgetCache", says: "did you mean"}),
		sets("in a diff", file("a.md", "```diff", "- manager --feature-gates=Legacy=true", "```")),
		sets("on Helm's command line", file("a.md", "```", "helm install w . --set a=b,featureGates.WidgetCache=true,featureGates.Legacy=true", "```"), removed),
		sets("in a Makefile", file("Makefile", "FEATURE_GATES ?= WidgetCache=true,Legacy=true"), removed),
		sets("as a variable's default", file("run.sh", `GATES="${FEATURE_GATES:-Legacy=true}"`), removed),
		sets("in a container's environment", file("a.yaml", "env:", "- name: W_FEATURE_GATES # a list", `  value: "Legacy=true"`), removed),
		sets("in a test's title", file("a.bats", `@test "with featureGates.Legacy=true" {`)),
		sets("in a comment", file("Makefile", "# FEATURE_GATES ?= Legacy=true")),
		sets("a chart's own key, on Helm's command line", file("run.sh", "helm install w . --set featureGates.widgetCache=true")),
		sets("removed, with a sign", flag("+WidgetCache,-Legacy"), removed),
		sets("locked, with the other sign", flag("-Resize"), finding{gate: "Resize", says: "locked on", at: "Resize"}),
		sets("right, with signs or none", flag("+Resize,-WidgetCache,Resize")),
		sets("right", flag("WidgetCache=false,Resize=true,AllAlpha=true")),
		sets("another program's gate", flag("Topology=true")),
		sets("a placeholder", flag("Resize=${RESIZE},${MORE}")),
		sets("a chart's own key", file("values.yaml", "featureGates:", "  widgetCache: true")),
		sets("for the kubelet", file("run.sh", "kubelet --feature-gates=Legacy=true")),
		sets("at an emulated version", flag("Resize=false --emulated-version=1.30")),
		sets("in prose", file("a.md", "We dropped `--feature-gates=Legacy=true`.")),
		sets("in an older version's docs", file("docs/v1.33/run.sh", "manager --feature-gates=Legacy=true")),
		sets("in test data", file("testdata/run.sh", "manager --feature-gates=Legacy=true")),
		sets("waived", file("run.sh", "# gatelog:ignore stale-setting it starts an old release", "manager --feature-gates=Legacy=true")),
		sets("waived for another gate", file("run.sh", "# gatelog:ignore stale-setting Resize is meant", "manager --feature-gates=Legacy=true"), removed),
		sets("waived with no reason", file("a.md", "<!-- gatelog:ignore stale-setting -->", "```", "manager --feature-gates=Legacy=true", "```"), removed),
		{name: "ignored", config: "gates: {ignore: [hack/old]}", releases: past, head: now.and(file("hack/old/run.sh", "a --feature-gates=Legacy=true"))},
		{name: "removed by the change", base: past["1.33"].and(flag("Legacy=true")), head: now.and(flag("Legacy=true")), want: findings{removed}},
		{name: "another folder's gate", paths: []string{"a"}, releases: past, head: now.as("a/gates.go").and(past["1.33"].as("b/gates.go")).and(flag("Legacy=true"))},
		{name: "a registry from outside", outside: true, head: registry(`- {name: Resize, specs: [{GA on locked}]}`), abstains: true},
	})
}
