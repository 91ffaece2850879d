package fragments

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
)

// Between returns the fragments that one tree has and an earlier one lacks, and any that it breaks.
func (l Layouts) Between(before, after fs.FS) []changelog.Fragment {
	var fragments []changelog.Fragment
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(l.folders()))) {
		entries, _ := fs.ReadDir(after, folder) // most of them do not exist
		for _, entry := range entries {
			file := path.Join(folder, entry.Name())
			if _, isFragment := l.of(file); !isFragment || entry.IsDir() {
				continue
			}
			now := l.read(after, file)
			_, err := fs.Stat(before, file)
			if isNew := err != nil; isNew || now[0].Fault != "" && !reflect.DeepEqual(now, l.read(before, file)) {
				fragments = append(fragments, now...)
			}
		}
	}
	return fragments
}

// Sample returns the path and the text of a fragment in a layout, for a pull request whose number may not be known.
func Sample(layout config.Layout, number int, note string) (file, text string) {
	name := "my-change"
	if layout.Numbered {
		name = "NUMBER"
		if number != 0 {
			name = fmt.Sprint(number)
		}
	}
	extension := path.Ext(cmp.Or(layout.Files...))
	if layout.Numbered && extension == "" {
		name += "-LOGIN"
	}
	file = path.Join(layout.Folder, name+extension)
	switch layout.Format {
	case "text":
		return file, note + "\n"
	case "blocks":
		return file, "```release-note:enhancement\n" + note + "\n```\n"
	}
	kind := "added"
	if len(layout.Kinds) > 0 {
		kind = layout.Kinds[len(layout.Kinds)-1] + " # or " + strings.Join(layout.Kinds[:len(layout.Kinds)-1], ", ")
	}
	lines := []struct{ key, value string }{
		{layout.Keys.Kind, strings.TrimSuffix(kind, " # or ")},
		{layout.Keys.Scope, "the-component"},
		{layout.Keys.Text, fmt.Sprintf("%q", note)},
		{layout.Keys.Issues, fmt.Sprintf("[%d]", cmp.Or(number, 1))},
	}
	for _, line := range lines {
		if line.key != "" {
			text += line.key + ": " + line.value + "\n"
		}
	}
	return file, text
}
