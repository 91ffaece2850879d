package decl

import (
	"slices"
	"sync"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/featuregates"
)

// KubernetesNames returns a test for the names in the built-in registry. The
// registry is parsed only if the test is used.
func KubernetesNames() func(name string) bool {
	names := sync.OnceValue(func() []string {
		registry, _ := featuregates.Parse("kubernetes", data.Kubernetes()) // a test holds it valid
		return registry.Names()
	})
	return func(name string) bool {
		_, found := slices.BinarySearch(names(), name)
		return found
	}
}
