package gaterules_test

import (
	"testing"

	"github.com/gatelog/gatelog/internal/lint"
)

func TestUnknownMarker(t *testing.T) {
	cache := unversioned(`"WidgetCache": {Beta on},`)
	marker := func(text string) tree { return source("// " + text).as("types.go") }
	check(t, "unknown-marker", lint.Warning, []example{
		{
			name: "a gate",
			head: cache.and(marker("+featureGate=WidgetCache")),
		},
		{
			name: "nearly a gate",
			head: cache.and(marker("+featureGate=WidgetCahce")),
			want: findings{{gate: "WidgetCahce", says: "which is not a gate; did you mean WidgetCache?"}},
		},
		{
			name: "nothing like a gate, second in a list",
			head: cache.and(marker("+featureGate=WidgetCache,Store")),
			want: findings{{gate: "Store", says: "names Store, which is not a gate; correct it, or remove it", at: "Store"}},
		},
		{
			name: "ifEnabled",
			head: cache.and(marker("+k8s:ifEnabled(Store)=+k8s:optional")),
			want: findings{{gate: "Store", says: "names Store"}},
		},
		{
			name: "ifDisabled",
			head: cache.and(marker(`+k8s:ifDisabled("Store")=+k8s:forbidden`)),
			want: findings{{gate: "Store", says: "names Store"}},
		},
		{
			name: "prose about a marker",
			head: cache.and(marker("Write +featureGate=Store here.")),
		},
		{
			name: "a gate of Kubernetes",
			head: cache.and(marker("+featureGate=Upstream")),
		},
		{
			name:       "a gate that is unreadable",
			head:       unversioned(`"WidgetCache": {Beta on}, "Store": spec(),`).and(marker("+featureGate=Store")),
			unreadable: true,
		},
		{
			name:     "a project with no gates",
			head:     marker("+featureGate=Store"),
			abstains: true,
		},
		{
			name: "a gate that was removed from a registry",
			head: registry(
				`- {name: Cache, specs: [{1.30 Beta on}]}`,
				`- {name: Store, specs: [{1.30 Beta on}], removed: "1.34"}`,
			).and(marker("+featureGate=Store")),
			want: findings{{gate: "Store", says: "names Store, which is not a gate"}},
		},
	})
}
