package carry_test

import (
	"path/filepath"
	"testing"

	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/carry"
)

// Whatever is typed over a part of the section, importing leaves the file alone and writes only maps that open.
func FuzzImport(f *testing.F) {
	f.Add(uint16(200), uint8(0), "- Typed by hand. (#1, @dev-a) [SIG Node]\n")
	f.Add(uint16(300), uint8(60), "\n### Own heading\n\nSome prose.\n\n```\n")
	f.Fuzz(func(t *testing.T, at uint16, length uint8, typed string) {
		m := newTeam(t)
		m.mustWrite()
		text := m.Read(changelog)
		start := int(at) % len(text)
		edited := text[:start] + typed + text[min(start+int(length), len(text)):]
		m.Write(changelog, edited)
		request := carry.Request{Request: m.request, Changelog: release.Target{Path: filepath.Join(m.Folder.Root, changelog)}}
		_, _ = carry.Import(t.Context(), m.Project.Project, request) // a refusal is an answer too
		if m.Read(changelog) != edited {
			t.Error("the changelog was changed")
		}
		if _, err := maps.Open(m.ForMaps(), nil, m.request.Version); err != nil {
			t.Error(err)
		}
	})
}
