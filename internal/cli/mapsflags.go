package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

func addMapsFlag(cmd *cobra.Command, dirs *[]string) {
	cmd.Flags().StringArrayVar(dirs, "maps", nil, "the release team's edits, in `DIR` (repeatable; default .gatelog/maps)")
}

// teamFiles is what the release team has written.
type teamFiles struct {
	maps    []maps.Map
	folders []fs.FS
	// dir is where new files go: the last folder. It is empty in a bare repository.
	dir string
}

// loadMaps reads the folders that the flag names, or else the config's, which need not exist.
func (p *project) loadMaps(dirs []string, release string) (teamFiles, error) {
	var team teamFiles
	for _, dir := range dirs {
		team.folders, team.dir = append(team.folders, os.DirFS(dir)), dir
	}
	if len(dirs) == 0 {
		folder, err := p.configuredMaps(&team, release)
		if folder == nil {
			return team, err
		}
		dirs, team.folders = []string{cmp.Or(team.dir, p.config.Changelog.Maps)}, []fs.FS{folder}
	}
	for i, folder := range team.folders {
		maps, warnings, err := maps.Load(dirs[i], folder)
		for _, warning := range warnings {
			p.say("warning: %v", warning)
		}
		if err != nil {
			return team, err
		}
		team.maps = append(team.maps, maps...)
	}
	return team, nil
}

func (p *project) configuredMaps(team *teamFiles, release string) (fs.FS, error) {
	setting := p.config.Changelog.Maps
	if release == "" && strings.Contains(setting, "{") {
		return nil, fmt.Errorf("the maps are in %s, and the release has no name; pass --release", setting)
	}
	name := path.Clean(config.Expand(setting, release))
	if p.repo == nil || !p.repo.Bare {
		dir, err := textfile.Inside(p.root, name)
		if err != nil {
			return nil, err
		}
		team.dir = fromHere(dir)
	}
	files, err := p.files()
	if err != nil {
		return nil, err
	}
	if _, err := fs.Stat(files, name); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return fs.Sub(files, name)
}

// fromHere shortens a path that lies below the current folder.
func fromHere(name string) string {
	here, _ := os.Getwd() // on failure the path stays as it is
	if relative, err := filepath.Rel(here, name); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return name
}

// prose reads a hand-written section: the file that its flag names, or else the
// one in the maps folder, where one in a folder named after the release comes first.
func (t teamFiles) prose(flag, release, name string) (string, error) {
	tidy := func(text []byte, err error) (string, error) { return strings.TrimSpace(string(textfile.LF(text))), err }
	if flag != "" {
		return tidy(textfile.Read(flag))
	}
	for _, candidate := range []string{path.Join(release, name), name} {
		for _, folder := range t.folders {
			if text, err := textfile.ReadFS(folder, candidate); !errors.Is(err, fs.ErrNotExist) {
				return tidy(text, err)
			}
		}
	}
	return "", nil
}
