package gaterules

import (
	"io/fs"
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
		link, ok := kep.ParseLink(address)
		c := citation{Link: link, address: address, at: d.Home()}
		for _, line := range d.Comment {
			if slices.Contains(line.Links(), address) {
				// An issue in kubernetes/enhancements need not have a KEP, unless it is cited as one.
				tag, _ := line.Tag()
				c.at, ok = line.Span, ok && (tag == "kep" || !strings.Contains(address, "/issues/"))
				break
			}
		}
		if ok && (c.at.Start.Filename == d.Home().Start.Filename || c.at.Start.Filename == d.File) {
			found = append(found, c)
		}
	}
	return found
}

// isKubernetes tells the KEPs of Kubernetes from the project's own.
func (p *pass) isKubernetes(index kep.Index) bool {
	_, citesOwn := p.ownCitation()
	return index.BySIG() || !citesOwn && (p.cites(kep.Kubernetes) || !p.hasFile(index.KEPs[0].Dir))
}

func (p *pass) firstCitation(matches func(citation) bool) (citation, bool) {
	if p.cited == nil {
		p.cited = []citation{}
		for _, d := range p.gates.own() {
			p.cited = append(p.cited, citations(d)...)
		}
	}
	if i := slices.IndexFunc(p.cited, matches); i >= 0 {
		return p.cited[i], true
	}
	return citation{}, false
}

func (p *pass) ownCitation() (citation, bool) {
	return p.firstCitation(func(c citation) bool { return c.Repo != kep.Kubernetes && !c.Pinned })
}

func (p *pass) cites(repo string) bool {
	_, ok := p.firstCitation(func(c citation) bool { return c.Repo == repo })
	return ok
}

func (p *pass) hasFile(name string) bool {
	if p.tree.Files == nil {
		return false
	}
	_, err := fs.Stat(p.tree.Files, name)
	return err == nil
}

// indexed returns the KEPs that a citation may mean, and whether any index covers it.
func (p *pass) indexed(c citation) (keps []kep.KEP, covered bool) {
	for _, index := range p.KEPs {
		if p.isKubernetes(index) == (c.Repo == kep.Kubernetes) {
			keps, covered = append(keps, index.Find(c.Link)...), true
		}
	}
	return keps, covered
}

// suggestions returns links to the KEPs that list a gate.
func (p *pass) suggestions(gate string) []string {
	var links []string
	for _, index := range p.KEPs {
		for _, k := range index.Listing(gate) {
			link := k.Dir
			if model, ok := p.ownCitation(); p.isKubernetes(index) && k.Number > 0 {
				link = kep.Address(k.Number)
			} else if ok {
				root, _, _ := strings.Cut(model.address, model.Path)
				link = root + k.Dir
			} else if p.RepoURL != "" {
				link = p.RepoURL + "/tree/HEAD/" + k.Dir
			}
			links = append(links, link)
		}
	}
	return links
}
