package changelog

import (
	"slices"
	"strings"
)

// CVE is a vulnerability that a release fixes.
type CVE struct {
	ID          string  `json:"id"`
	Title       string  `json:"title"`
	Description string  `json:"description"`
	Issue       string  `json:"issue,omitempty"`
	Vector      string  `json:"vector,omitempty"`
	Score       float64 `json:"score,omitempty"`
	Rating      string  `json:"rating,omitempty"`
	// Calculator is a page that explains Vector.
	Calculator string `json:"calculator,omitempty"`
	// PRs are the pull requests that fix it, besides that of its edit.
	PRs []int `json:"prs,omitempty"`
}

// vulnerabilities returns the CVE records that the merges fix, sorted by ID.
func vulnerabilities(edits []Edit, merges []Merge) []CVE {
	cves := []CVE{}
	for _, edit := range edits {
		if edit.CVE == nil {
			continue
		}
		listed := slices.ContainsFunc(cves, func(cve CVE) bool { return cve.ID == edit.CVE.ID })
		if !listed && slices.ContainsFunc(merges, edit.cveIsFixedBy) {
			cves = append(cves, *edit.CVE)
		}
	}
	slices.SortFunc(cves, func(a, b CVE) int { return strings.Compare(a.ID, b.ID) })
	return cves
}

// cveIsFixedBy reports whether a merge is a fix of the edit's CVE, or a backport of one.
func (e Edit) cveIsFixedBy(merge Merge) bool {
	isFix := func(number int) bool { return number != 0 && (number == e.PR || slices.Contains(e.CVE.PRs, number)) }
	return merge.Ref() == e.ref() || isFix(merge.Number) || slices.ContainsFunc(merge.BackportOf(), isFix)
}
