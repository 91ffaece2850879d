package collect

import (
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
)

// Downloads sums the files below dir, and groups them as the config says.
// What no group takes goes under "Other Files".
func Downloads(dir string, c config.Downloads, release string) ([]changelog.DownloadGroup, error) {
	groups := make([]changelog.DownloadGroup, len(c.Groups)+1)
	files := os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || slices.Contains([]string{".sha256", ".sha512"}, path.Ext(name)) {
			return err
		}
		file := changelog.Download{Name: name}
		if file.SHA512, err = checksum(files, name); err != nil {
			return err
		}
		if address := config.Expand(c.URL, release); address != "" {
			if !strings.Contains(address, "{file}") {
				address = strings.TrimSuffix(address, "/") + "/{file}"
			}
			if strings.Contains(address, "/releases/download/") {
				name = entry.Name() // a GitHub release has no folders
			}
			file.URL = strings.ReplaceAll(address, "{file}", (&url.URL{Path: name}).EscapedPath())
		}
		i := slices.IndexFunc(c.Groups, func(g config.DownloadGroup) bool {
			return slices.ContainsFunc(g.Files, func(pattern string) bool { ok, _ := path.Match(pattern, entry.Name()); return ok })
		})
		title := "Other Files"
		if i >= 0 {
			title = c.Groups[i].Title
		} else {
			i = len(c.Groups)
		}
		groups[i] = changelog.DownloadGroup{Title: title, Files: append(groups[i].Files, file)}
		return nil
	})
	groups = slices.DeleteFunc(groups, func(g changelog.DownloadGroup) bool { return g.Files == nil })
	if err != nil {
		return nil, textfile.FolderError(dir, err)
	} else if len(groups) == 0 {
		return nil, fmt.Errorf("%s holds no artifacts; build them first", dir)
	}
	return groups, nil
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

// Images returns the config's container images, with the release's version filled in.
func Images(c config.Downloads, release string) []changelog.Image {
	var images []changelog.Image
	for _, image := range c.Images {
		images = append(images, changelog.Image{Name: config.Expand(image.Name, release), Architectures: append([]string{}, image.Architectures...)})
	}
	return images
}
