package git

import "slices"

// Trunks returns the usual names of the branch on which a project develops, the likeliest first.
func Trunks() []string { return []string{"main", "master", "trunk", "develop", "dev", "next"} }

// IsTrunk reports whether a branch has one of those names.
func IsTrunk(branch string) bool { return slices.Contains(Trunks(), branch) }
