package scaffold

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// component is one that the tags and the folders suggest.
type component struct{ Name, Path, TagPrefix string }

// tagging is how a repository seems to name its releases.
type tagging struct {
	Components []component
	// Prefix is set if the repository is released as a whole, under tags that have one.
	Prefix string
	// Unplaced are the prefixes that no folder is named after.
	Unplaced []string
}

func findTagging(p *project.Project, tree fs.FS) (tagging, error) {
	families, err := p.Versions.Families()
	if err != nil {
		return tagging{}, err
	}
	var plain []versions.Tag
	for _, family := range families {
		if tagname.Fits(family.Prefix, "") {
			plain = append(plain, family.Tags...)
		}
	}
	var t tagging
	folders := findFolders(tree)
	for _, family := range families {
		if !tagname.Fits(family.Prefix, "") && !isInStep(family, plain) && !isAbandoned(p, family) {
			t.add(family.Prefix, folders)
		}
	}
	if t.Components != nil && plain != nil {
		t.addOwnerOfPlainTags(tree, folders, slices.MaxFunc(plain, func(a, b versions.Tag) int { return tagname.Compare(a.Version, b.Version) }))
	}
	slices.SortFunc(t.Components, func(a, b component) int { return strings.Compare(a.Name, b.Name) })
	if plain == nil && t.Components == nil && t.Unplaced != nil {
		t.Prefix, t.Unplaced = t.Unplaced[0], t.Unplaced[1:]
	}
	return t, nil
}

// add is given the largest family first, so that one keeps a folder which has two.
func (t *tagging) add(prefix string, folders []folder) {
	stem := separator.ReplaceAllString(prefix, "")
	dir := folderOf(stem, folders)
	name := strings.ReplaceAll(stem, "/", "-")
	switch {
	case dir == "":
		t.Unplaced = append(t.Unplaced, prefix)
	case !slices.ContainsFunc(t.Components, func(c component) bool { return c.Path == dir || c.Name == name }):
		t.Components = append(t.Components, component{Name: name, Path: dir, TagPrefix: prefix})
	}
}

// addOwnerOfPlainTags adds the one package whose changelog has the minor version of the highest such tag, unless the root has a changelog.
func (t *tagging) addOwnerOfPlainTags(tree fs.FS, folders []folder, highest versions.Tag) {
	hasIt := func(dir string) bool {
		text, _ := textfile.ReadFS(tree, path.Join(dir, "CHANGELOG.md")) // most have none
		return slices.ContainsFunc(file.Releases(text), func(listed file.Listed) bool {
			line, _ := tagname.ParseLine(listed.Name) // it was read as a version
			return line == highest.Line()
		})
	}
	owners := slices.DeleteFunc(slices.Clone(folders), func(f folder) bool {
		isTaken := slices.ContainsFunc(t.Components, func(c component) bool { return c.Path == f.path || c.Name == path.Base(f.path) })
		return !f.isPackage || f.isChart || isTaken || !hasIt(f.path)
	})
	if _, err := fs.Stat(tree, "CHANGELOG.md"); err != nil && len(owners) == 1 {
		t.Components = append(t.Components, component{Name: path.Base(owners[0].path), Path: owners[0].path, TagPrefix: "v"})
	}
}

// isInStep reports whether a module is tagged along with the repository, and so has no releases of its own.
func isInStep(family versions.Family, plain []versions.Tag) bool {
	tags := lastTags(family)
	for _, tag := range tags {
		isTwin := func(other versions.Tag) bool {
			return other.Commit == tag.Commit && (len(tags) == recent || other.Version.Equal(tag.Version))
		}
		if !slices.ContainsFunc(plain, isTwin) {
			return false
		}
	}
	return true
}

// isAbandoned reports whether none of a family's last tags is from the last years of the history.
func isAbandoned(p *project.Project, family versions.Family) bool {
	const years = 3
	head, _ := p.Repo.Time("HEAD") // with no date, nothing counts as abandoned
	isRecent := func(tag versions.Tag) bool {
		tagged, _ := p.Repo.Time(tag.Commit)
		return !tagged.AddDate(years, 0, 0).Before(head)
	}
	return !slices.ContainsFunc(lastTags(family), isRecent)
}

const recent = 3

func lastTags(family versions.Family) []versions.Tag {
	return family.Tags[max(0, len(family.Tags)-recent):]
}

// folder is one that could be a component's.
type folder struct {
	path               string
	isPackage, isChart bool
}

// findFolders returns the folders near the root, shallowest first.
func findFolders(tree fs.FS) []folder {
	const deepest = 4
	var folders []folder
	_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read is no candidate
		if err != nil || !entry.IsDir() || name == "." {
			return nil
		}
		isSkipped := strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{"vendor", "node_modules", "testdata"}, entry.Name())
		if isSkipped || strings.Count(name, "/") >= deepest {
			return fs.SkipDir
		}
		has := func(manifest string) bool {
			_, err := fs.Stat(tree, path.Join(name, manifest))
			return err == nil
		}
		manifests := []string{"go.mod", "Chart.yaml", "package.json", "Cargo.toml", "pyproject.toml"}
		folders = append(folders, folder{path: name, isPackage: slices.ContainsFunc(manifests, has), isChart: has("Chart.yaml")})
		return nil
	})
	slices.SortStableFunc(folders, func(a, b folder) int { return strings.Count(a.path, "/") - strings.Count(b.path, "/") })
	return folders
}

var (
	separator = regexp.MustCompile(`[-/_@]v?$`)
	chartWord = regexp.MustCompile(`^(?:(?:helm|charts?)(?:[-/]|$))+|(?:-(?:helm|chart))+$`)
)

// folderOf returns the folder that tags such as "api/v1.2.0" or "widget-chart-1.2.0" are named after, or "".
func folderOf(stem string, folders []folder) string {
	chart := chartWord.ReplaceAllString(stem, "")
	tests := []func(folder) bool{
		func(f folder) bool { return f.path == stem },
		func(f folder) bool { return f.isPackage && path.Base(f.path) == stem },
		func(f folder) bool { return f.isChart && chart != stem && (chart == "" || path.Base(f.path) == chart) },
	}
	for _, fits := range tests {
		if i := slices.IndexFunc(folders, fits); i >= 0 {
			return folders[i].path
		}
	}
	return ""
}
