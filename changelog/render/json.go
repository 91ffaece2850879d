package render

import (
	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type listJSON struct {
	SchemaVersion int           `json:"schemaVersion"`
	Releases      []releaseJSON `json:"releases"`
}

type releaseJSON struct {
	SchemaVersion int                       `json:"schemaVersion"`
	Version       string                    `json:"version"`
	Previous      string                    `json:"previous"`
	Date          string                    `json:"date,omitempty"`
	Notes         []noteJSON                `json:"notes"`
	Gates         []changelog.GateChange    `json:"gates"`
	Dependencies  changelog.Dependencies    `json:"dependencies"`
	Omitted       []omissionJSON            `json:"omitted"`
	CVEs          []changelog.CVE           `json:"cves"`
	Downloads     []changelog.DownloadGroup `json:"downloads"`
	Images        []changelog.Image         `json:"images"`
	Highlights    string                    `json:"highlights,omitempty"`
	KnownIssues   string                    `json:"knownIssues,omitempty"`
	Contributors  []changelog.Contributor   `json:"contributors,omitzero"`
}

// noteJSON gives a scope, if an empty one, to every note that could have one.
type noteJSON struct {
	changelog.Note
	Scope *string `json:"scope,omitempty"`
}

type omissionJSON struct {
	PR     *int             `json:"pr"`
	Commit string           `json:"commit"`
	Reason changelog.Reason `json:"reason"`
	Detail string           `json:"detail"`
}

// JSON renders a release in gatelog's own versioned form.
func JSON(release changelog.Release) ([]byte, error) { return inert.JSON(newReleaseJSON(release)) }

// JSONList renders several releases, each as [JSON] does and with its date.
func JSONList(releases []changelog.Release) ([]byte, error) {
	out := listJSON{SchemaVersion: 1, Releases: []releaseJSON{}}
	for _, release := range releases {
		record := newReleaseJSON(release)
		record.Date = date(release)
		out.Releases = append(out.Releases, record)
	}
	return inert.JSON(out)
}

func newReleaseJSON(release changelog.Release) releaseJSON {
	out := releaseJSON{
		SchemaVersion: 1,
		Version:       release.Version,
		Previous:      release.Previous,
		Notes:         []noteJSON{},
		Gates:         list(release.Gates),
		Dependencies: changelog.Dependencies{
			Added:   list(release.Dependencies.Added),
			Changed: list(release.Dependencies.Changed),
			Removed: list(release.Dependencies.Removed),
		},
		Omitted:      []omissionJSON{},
		CVEs:         list(release.CVEs),
		Downloads:    list(release.Downloads),
		Images:       list(release.Images),
		Highlights:   release.Highlights,
		KnownIssues:  release.KnownIssues,
		Contributors: release.Contributors,
	}
	for _, note := range release.Notes {
		record := noteJSON{Note: note}
		if note.Scope != "" || note.From != "" {
			record.Scope = &note.Scope
		}
		out.Notes = append(out.Notes, record)
	}
	for _, omission := range release.Omitted {
		record := omissionJSON{Commit: omission.Commit, Reason: omission.Reason, Detail: omission.Detail}
		if omission.PR != 0 {
			record.PR = &omission.PR
		}
		out.Omitted = append(out.Omitted, record)
	}
	return out
}

// list makes a nil slice encode as [] and not as null.
func list[T any](items []T) []T { return append([]T{}, items...) }
