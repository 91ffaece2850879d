package noterules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
)

// firstSource returns where the project looks first for a note.
func (in *input) firstSource() string {
	if from := in.Config.Notes.From; len(from) > 0 {
		return from[0]
	}
	return changelog.FromBlocks
}

// sample returns a note as its author should write it.
func (in *input) sample(number int, note string) string {
	switch in.firstSource() {
	case changelog.FromTitles:
		return in.sampleTitle(strings.TrimSuffix(note, "."))
	case changelog.FromFragments:
		return in.sampleFragment(number, note)
	}
	return in.block(note)
}

func (in *input) sampleFragment(number int, note string) string {
	file, text := in.Layout.Sample(number, note)
	return file + ":\n" + strings.TrimSuffix(text, "\n")
}

// block has the fence of the project's template, or else one that its config adds.
func (in *input) block(note string) string {
	tag := in.describe(in.Template).Tag
	tags := in.Config.Notes.Fences.Tags
	for _, own := range slices.Sorted(maps.Keys(tags)) {
		if tags[own] == "note" && !strings.HasPrefix(own, "release-note") {
			tag = cmp.Or(tag, own)
		}
	}
	return "```" + cmp.Or(tag, "release-note") + "\n" + note + "\n```"
}

// sampleTitle returns a title with a prefix, and a line that lists the others.
func (in *input) sampleTitle(text string) string {
	titles := in.Config.Notes.Titles
	prefixes, suffix := titles.Types, ":"
	if titles.Require == "symbol" {
		prefixes, suffix = titles.Symbols, ""
	}
	byMeaning := map[string][]string{}
	for _, prefix := range slices.Sorted(maps.Keys(prefixes)) {
		if meaning := prefixes[prefix]; meaning != "" {
			byMeaning[meaning] = append(byMeaning[meaning], prefix+suffix)
		}
	}
	var lines []string
	if features := byMeaning["feature"]; features != nil {
		lines = append(lines, slices.MinFunc(features, func(a, b string) int { return len(a) - len(b) })+" "+text, "")
	}
	for _, meaning := range slices.Sorted(maps.Keys(byMeaning)) {
		lines = append(lines, meaning+" is "+strings.Join(byMeaning[meaning], " "))
	}
	return strings.Join(lines, "\n")
}
