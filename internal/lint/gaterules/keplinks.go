package gaterules

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/kep"
)

// citation is a link to a KEP, where it is written.
type citation struct {
	kep.Link
	address string
	at      decl.Span
}

func citations(d decl.Declaration) []citation {
	var found []citation
	for _, address := range d.Links {
		c, isKEP := cite(d, address)
		// A link in another file came from a second declaration of the gate.
		if file := c.at.Start.Filename; isKEP && (file == d.Home().Start.Filename || file == d.File) {
			found = append(found, c)
		}
	}
	return found
}

// cite finds where one of a gate's links is written, and reports whether it is to a KEP.
func cite(d decl.Declaration, address string) (citation, bool) {
	link, isKEP := kep.ParseLink(address)
	c := citation{Link: link, address: address, at: d.Home()}
	for _, line := range d.Comment {
		if !slices.Contains(line.Links(), address) {
			continue
		}
		c.at = line.Span
		// An issue in kubernetes/enhancements need not have a KEP, unless it is cited as one.
		tag, _ := line.Tag()
		return c, isKEP && (tag == "kep" || !strings.Contains(address, "/issues/"))
	}
	return c, isKEP
}

// needKEPPaths asks for what isKubernetes looks at.
func needKEPPaths(in *input, needs *Needs) {
	for _, index := range in.KEPs {
		needs.Paths = append(needs.Paths, index.KEPs[0].Dir)
	}
}

// isKubernetes tells the KEPs of Kubernetes from the project's own.
func (in *input) isKubernetes(index kep.Index) bool {
	if index.BySIG() {
		return true
	}
	if _, citesOwn := in.ownCitation(); citesOwn {
		return false
	}
	citesKubernetes := slices.ContainsFunc(in.citations, func(c citation) bool { return c.Repo == kep.Kubernetes })
	return citesKubernetes || !in.Paths[index.KEPs[0].Dir]
}

// ownCitation returns a link to one of the project's own KEPs, on which new links can be modelled.
func (in *input) ownCitation() (citation, bool) {
	for _, c := range in.citations {
		if c.Repo != kep.Kubernetes && !c.Pinned {
			return c, true
		}
	}
	return citation{}, false
}

// indexed returns the KEPs that a citation may mean, and whether any index covers it.
func (in *input) indexed(c citation) (keps []kep.KEP, covered bool) {
	for _, index := range in.KEPs {
		if in.isKubernetes(index) == (c.Repo == kep.Kubernetes) {
			keps = append(keps, index.Find(c.Link)...)
			covered = true
		}
	}
	return keps, covered
}

// suggestions returns links to the KEPs that list a gate.
func (in *input) suggestions(gate string) []string {
	var links []string
	for _, index := range in.KEPs {
		for _, k := range index.Listing(gate) {
			links = append(links, in.linkTo(k, index))
		}
	}
	return links
}

func (in *input) linkTo(k kep.KEP, index kep.Index) string {
	if in.isKubernetes(index) && k.Number > 0 {
		return kep.Address(k.Number)
	}
	if model, ok := in.ownCitation(); ok {
		root, _, _ := strings.Cut(model.address, model.Path)
		return root + k.Dir
	}
	if in.RepoURL != "" {
		return in.RepoURL + "/tree/HEAD/" + k.Dir
	}
	return k.Dir
}
