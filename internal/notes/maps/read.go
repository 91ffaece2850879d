// Package maps reads and writes the release team's edits, in the format
// of the map files of kubernetes/release.
package maps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// Map is one edit, and where it is written.
type Map struct {
	changelog.Edit
	File string
	Line int
}

// document is one map as it is written in YAML.
type document struct {
	PR     int    `yaml:"pr,omitempty"`
	Commit string `yaml:"commit,omitempty"`
	// Identity is gatelog's own key, which release-notes does not know.
	Identity string `yaml:"commit_identity,omitempty"`
	Body     string `yaml:"pr_body,omitempty"`
	Note     Fields `yaml:"releasenote"`
	Data     struct {
		CVE *cve `yaml:"cve"`
	} `yaml:"datafields,omitempty"`
}

// Fields are the parts of a note that a map can change. A nil one is left as it is.
type Fields struct {
	Text           *string   `yaml:"text,omitempty"`
	Author         *string   `yaml:"author,omitempty"`
	Kinds          *[]string `yaml:"kinds,omitempty"`
	SIGs           *[]string `yaml:"sigs,omitempty"`
	Areas          *[]string `yaml:"areas,omitempty"`
	Documentation  *[]link   `yaml:"documentation,omitempty"`
	Feature        *bool     `yaml:"feature,omitempty"`
	ActionRequired *bool     `yaml:"action_required,omitempty"`
	DoNotPublish   *bool     `yaml:"do_not_publish,omitempty"`
	// The rest are gatelog's own. release-notes does not know them.
	Scope    *string   `yaml:"scope,omitempty"`
	Merge    *[]int    `yaml:"merge,omitempty"`
	Verbatim *bool     `yaml:"verbatim,omitempty"`
	Entries  *[]Fields `yaml:"entries,omitempty"`
}

// Labels returns the kinds and the SIGs that the fields give, also in their entries.
func (f Fields) Labels() (kinds, sigs []string) {
	all := []Fields{f}
	if f.Entries != nil {
		all = append(all, *f.Entries...)
	}
	for _, fields := range all {
		if fields.Kinds != nil {
			kinds = append(kinds, *fields.Kinds...)
		}
		if fields.SIGs != nil {
			sigs = append(sigs, *fields.SIGs...)
		}
	}
	return kinds, sigs
}

type link struct {
	Description string `yaml:"description,omitempty"`
	URL         string `yaml:"url"`
	Type        string `yaml:"type,omitempty"`
}

type cve struct {
	ID           string  `yaml:"id"`
	Title        string  `yaml:"title"`
	Description  string  `yaml:"description"`
	Issue        string  `yaml:"issue"`
	Vector       string  `yaml:"vector"`
	Score        float64 `yaml:"score"`
	Rating       string  `yaml:"rating"`
	Calculator   string  `yaml:"calclink"`
	Published    string  `yaml:"published"`
	LinkedPRs    []int   `yaml:"linkedPRs"`
	PullRequests []int   `yaml:"pullrequests"`
}

// Load reads every .yaml and .yml file below a folder, which messages call
// dir. It names all broken files at once. An unknown key is only a warning.
func Load(dir string, fsys fs.FS) (maps []Map, warnings []error, err error) {
	names, err := yamlFiles(fsys)
	if err != nil {
		return nil, nil, textfile.FolderError(dir, err)
	}
	var errs []error
	for _, name := range names {
		text, err := textfile.ReadFS(fsys, name)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		found, fileWarnings, err := Parse(filepath.Join(dir, name), text)
		maps = append(maps, found...)
		warnings = append(warnings, fileWarnings...)
		errs = append(errs, err)
	}
	return maps, warnings, errors.Join(errs...)
}

// yamlFiles names the YAML files at any depth, in lexical order.
func yamlFiles(fsys fs.FS) ([]string, error) {
	var names []string
	err := textfile.Walk(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		extension := strings.ToLower(path.Ext(name))
		if !entry.IsDir() && (extension == ".yaml" || extension == ".yml") {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// Parse reads one file, which may hold several documents.
func Parse(file string, text []byte) (maps []Map, warnings []error, err error) {
	roots, err := yamlfile.Documents(file, text)
	if err != nil {
		return nil, nil, err
	}
	var errs []error
	for _, root := range roots {
		if isOtherYAML(root) {
			warning := fmt.Errorf("%s:%d: this is not a map, and is ignored; a map has pr and releasenote", file, root.Line)
			warnings = append(warnings, warning)
			continue
		}
		m, unknown, err := parseDocument(file, root)
		warnings = append(warnings, unknown...)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		maps = append(maps, m)
	}
	return maps, warnings, errors.Join(errs...)
}

// isOtherYAML reports whether a document has none of a map's keys. A release's
// folder often holds other YAML beside the maps.
func isOtherYAML(root *yaml.Node) bool {
	mapKeys := []string{"pr", "commit", "pr_body", "releasenote", "datafields", "text"}
	// A list of maps is a broken map file, so the items of a list count too.
	for _, node := range append(yamlfile.Items(root), root) {
		for key := range yamlfile.Pairs(node) {
			if slices.Contains(mapKeys, strings.ToLower(key.Value)) {
				return false
			}
		}
	}
	// Bare text, such as "pr:12" with no space, is more likely a broken map than other YAML.
	return root.Kind != yaml.ScalarNode
}

// shortestCommit is the fewest digits of a commit ID that may stand for a pull request.
const shortestCommit = 7

func parseDocument(file string, root *yaml.Node) (m Map, warnings []error, err error) {
	var d document
	warnings, err = yamlfile.DecodeLoosely(file, root, &d)
	for i, warning := range warnings {
		warnings[i] = fmt.Errorf("%w. It is ignored; a note's fields go under releasenote", warning)
	}
	for _, address := range d.addresses() {
		if !inert.IsSafeURL(address) {
			warnings = append(warnings, fmt.Errorf("%s:%d: %q is no web address, and is left out", file, root.Line, address))
		}
	}
	switch {
	case err != nil:
		return Map{}, warnings, err
	case d.PR <= 0 && len(d.Commit) < shortestCommit:
		return Map{}, warnings, fmt.Errorf("%s:%d: the map names no pull request; add \"pr: NUMBER\"", file, root.Line)
	case d.Data.CVE != nil && d.Data.CVE.ID == "":
		return Map{}, warnings, fmt.Errorf("%s:%d: the CVE record has no id; add one", file, root.Line)
	}
	return Map{Edit: d.edit(), File: file, Line: root.Line}, warnings, nil
}

func (d document) addresses() []string {
	var addresses []string
	if d.Note.Documentation != nil {
		for _, l := range *d.Note.Documentation {
			addresses = append(addresses, l.URL)
		}
	}
	if d.Data.CVE != nil {
		addresses = append(addresses, d.Data.CVE.Calculator)
	}
	return addresses
}

func (d document) edit() changelog.Edit {
	edit := d.Note.Edit(changelog.Ref{PR: d.PR, Commit: d.Commit})
	edit.Identity, edit.Body = d.Identity, d.Body
	if d.Data.CVE != nil {
		edit.CVE = d.Data.CVE.record()
	}
	return edit
}

// Edit returns what the fields do to a note.
func (f Fields) Edit(ref changelog.Ref) changelog.Edit {
	edit := changelog.Edit{
		PR:             ref.PR,
		Commit:         ref.Commit,
		Scope:          f.Scope,
		Merge:          f.Merge,
		Text:           f.Text,
		Author:         f.Author,
		Kinds:          f.Kinds,
		SIGs:           f.SIGs,
		Areas:          f.Areas,
		Feature:        f.Feature,
		ActionRequired: f.ActionRequired,
		DoNotPublish:   f.DoNotPublish,
		Verbatim:       f.Verbatim,
	}
	if f.Documentation != nil {
		links := []changelog.Link{}
		for _, l := range *f.Documentation {
			links = append(links, changelog.Link{Description: l.Description, URL: l.URL})
		}
		edit.Links = &links
	}
	if f.Entries != nil {
		entries := []changelog.Edit{}
		for _, entry := range *f.Entries {
			entries = append(entries, entry.Edit(ref))
		}
		edit.Entries = &entries
	}
	return edit
}

func (c cve) record() *changelog.CVE {
	if !inert.IsSafeURL(c.Calculator) {
		c.Calculator = ""
	}
	return &changelog.CVE{
		ID:          c.ID,
		Title:       c.Title,
		Description: strings.TrimSpace(c.Description),
		Issue:       c.Issue,
		Vector:      c.Vector,
		Score:       c.Score,
		Rating:      c.Rating,
		Calculator:  cmp.Or(c.Calculator, calculator(c.Vector)),
		PRs:         append(c.LinkedPRs, c.PullRequests...),
	}
}

// calculator returns the page that explains a vector such as "CVSS:3.1/AV:N", or "" if that names no version.
func calculator(vector string) string {
	prefix, _, _ := strings.Cut(vector, "/")
	if version, ok := strings.CutPrefix(prefix, "CVSS:"); ok {
		return "https://www.first.org/cvss/calculator/" + version + "#" + vector
	}
	return ""
}
