package history

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/kep"
)

// FactsOnly drops descriptions and owners, and every link but the numbers of Kubernetes' KEPs.
func FactsOnly(registry featuregates.Registry) {
	for i := range registry.Gates {
		gate := &registry.Gates[i]
		gate.Description = ""
		gate.Owners = nil
		gate.Links = kubernetesKEPs(gate.Links)
	}
}

// kubernetesKEPs returns the short address of each of Kubernetes' KEPs that is linked, once.
func kubernetesKEPs(addresses []string) []string {
	var keps []string
	for _, address := range addresses {
		link, _ := kep.ParseLink(address)
		if link.Repo != kep.Kubernetes || link.Number <= 0 {
			continue
		}
		if short := kep.Address(link.Number); !slices.Contains(keps, short) {
			keps = append(keps, short)
		}
	}
	return keps
}

// linkKEPs gives each gate that links to none of Kubernetes' KEPs those that list it, and counts those gates.
func linkKEPs(registry featuregates.Registry, index kep.Index) (linked int) {
	for i, gate := range registry.Gates {
		if kubernetesKEPs(gate.Links) != nil {
			continue
		}
		var numbers []int
		for _, proposal := range index.Listing(gate.Name) {
			if proposal.Number > 0 {
				numbers = append(numbers, proposal.Number)
			}
		}
		// The oldest comes first: later KEPs list a gate that they only build on.
		for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
			registry.Gates[i].Links = append(slices.Clip(registry.Gates[i].Links), kep.Address(number))
		}
		if numbers != nil {
			linked++
		}
	}
	return linked
}
