package release

import (
	"cmp"
	"context"
	"crypto/sha512"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Downloads asks for the release's files, and for the images that the config names.
type Downloads struct {
	// Dir holds the files. If it is empty there are only images.
	Dir string
	// URL, if set, replaces the config's pattern for their addresses.
	URL string
	// Version, if set, stands for the release's own in addresses and in the names of images.
	Version string
}

func (b *builder) addDownloads(context.Context) (err error) {
	wanted := b.request.Downloads
	if wanted == nil {
		return nil
	}
	settings := b.project.Config.Downloads
	version := cmp.Or(wanted.Version, b.Range.Version)
	if version != "" {
		b.Parts.Images = images(settings.Images, version)
	}
	if wanted.Dir == "" {
		return nil
	}
	address := cmp.Or(wanted.URL, settings.URL)
	if web := b.project.Home().WebURL(); address == "" && web != "" {
		address = web + "/releases/download/{version}/{file}"
	}
	files, err := sumFiles(wanted.Dir, tagname.Expand(address, version))
	b.Parts.Downloads = groupFiles(files, settings.Groups)
	return err
}

func images(configured []config.Image, version string) []changelog.Image {
	var images []changelog.Image
	for _, image := range configured {
		images = append(images, changelog.Image{
			Name:          tagname.Expand(image.Name, version),
			Architectures: append([]string{}, image.Architectures...),
			URL:           tagname.Expand(image.URL, version),
		})
	}
	return images
}

// sumFiles returns the files below dir, less hidden ones and files of checksums.
func sumFiles(dir, address string) ([]changelog.Download, error) {
	var downloads []changelog.Download
	files := os.DirFS(dir)
	err := textfile.Walk(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if strings.HasPrefix(path.Base(name), ".") || path.Ext(name) == ".sha256" || path.Ext(name) == ".sha512" {
			return nil
		}
		sum, err := checksum(files, name)
		downloads = append(downloads, changelog.Download{Name: name, URL: downloadURL(address, name), SHA512: sum})
		return err
	})
	if err != nil {
		return nil, textfile.FolderError(dir, err)
	}
	if len(downloads) == 0 {
		return nil, fmt.Errorf("%s holds no artifacts; build them first", dir)
	}
	return downloads, nil
}

func checksum(files fs.FS, name string) (string, error) {
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha512.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

func downloadURL(address, name string) string {
	if address == "" {
		return ""
	}
	if !strings.Contains(address, "{file}") {
		address = strings.TrimSuffix(address, "/") + "/{file}"
	}
	if strings.Contains(address, "/releases/download/") {
		name = path.Base(name) // a GitHub release has no folders
	}
	return strings.ReplaceAll(address, "{file}", (&url.URL{Path: name}).EscapedPath())
}

// groupFiles gives each file to the first group that takes it, or else to "Other Files".
func groupFiles(files []changelog.Download, configured []config.DownloadGroup) []changelog.DownloadGroup {
	var groups []changelog.DownloadGroup
	rest := config.DownloadGroup{Title: "Other Files", Files: []string{"*"}}
	for _, wanted := range append(slices.Clone(configured), rest) {
		group := changelog.DownloadGroup{Title: wanted.Title}
		var left []changelog.Download
		for _, file := range files {
			if matchesAny(wanted.Files, path.Base(file.Name)) {
				group.Files = append(group.Files, file)
			} else {
				left = append(left, file)
			}
		}
		if group.Files != nil {
			groups = append(groups, group)
		}
		files = left
	}
	return groups
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // the config's patterns have been checked
		return matches
	})
}
