package changelog

// Note is one entry of a changelog.
type Note struct {
	PR int `json:"pr"`
	// Text is Markdown as its author or editor wrote it. It is not escaped.
	Text   string `json:"text"`
	Author string `json:"author"`
	// Kind is the one of Kinds that chooses the note's section.
	Kind           string   `json:"kind"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	Areas          []string `json:"areas"`
	ActionRequired bool     `json:"actionRequired"`
	Links          []Link   `json:"links"`
	URL            string   `json:"url,omitempty"`
	Commit         string   `json:"commit,omitempty"`
	// Feature is set for kind "feature", unless an edit says otherwise.
	Feature bool `json:"feature,omitempty"`
	// Developer is set for a note from a dev-release-note block.
	Developer bool `json:"developer,omitempty"`
	Edited    bool `json:"edited,omitempty"`
	// Verbatim is set for a text that an editor wants exactly as it is. It is still escaped.
	Verbatim bool `json:"verbatim,omitempty"`
	// BackportOf lists the pull requests that the change first landed in.
	BackportOf []int `json:"backportOf,omitempty"`
	// ShippedIn is an earlier patch release that carried the change.
	ShippedIn string `json:"shippedIn,omitempty"`
}

// Link is documentation for a note.
type Link struct {
	Description string `json:"description,omitempty"`
	URL         string `json:"url"`
}
