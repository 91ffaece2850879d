package config

// Layout is one way of keeping notes in files until the release.
type Layout struct {
	// Folder holds the files. An empty one turns the layout off.
	Folder     string     `yaml:"folder"`
	FolderFrom FolderFrom `yaml:"folderFrom"`
	// Files are patterns for the names of fragments, and Ignore for other files that belong in the folder.
	Files  []string `yaml:"files"`
	Ignore []string `yaml:"ignore"`
	// Format is "yaml", "text" or "blocks".
	Format string `yaml:"format"`
	// Numbered says that a file's name starts with the number of its pull request.
	Numbered bool         `yaml:"numbered"`
	Keys     FragmentKeys `yaml:"keys"`
	// Kinds, if any, are all that a fragment may have.
	Kinds []string `yaml:"kinds"`
	// DeveloperAudience makes a developer note, if it is a fragment's only audience.
	DeveloperAudience string `yaml:"developerAudience"`
}

// FolderFrom names another tool's config, whose keys each replace a step of the layout's folder.
type FolderFrom struct {
	Files []string `yaml:"files"`
	Keys  []string `yaml:"keys"`
}

// FragmentKeys say where a YAML fragment has each part of its note.
type FragmentKeys struct {
	Text     string `yaml:"text"`
	Detail   string `yaml:"detail"`
	Kind     string `yaml:"kind"`
	Scope    string `yaml:"scope"`
	Issues   string `yaml:"issues"`
	Audience string `yaml:"audience"`
}
