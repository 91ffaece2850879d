package merge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A stamp of version 1 is a set of checksums: one for each heading, item and other line, with the
// headings above it, and one for each pull request that was listed. This file reads such a stamp.

func (s *Stamp) addVersion1(content []byte) {
	if len(content)%len(checksum{}) != 0 {
		return
	}
	if s.version1 == nil {
		s.version1 = map[checksum]bool{}
	}
	for sum := range slices.Chunk(content, len(checksum{})) {
		s.version1[checksum(sum)] = true
	}
}

// sumOfVersion1 is given the text of the nearest heading. Its context is the heading above
// that for a note, the text before it for prose, and nothing for all else.
func sumOfVersion1(level int, under, context, text string) checksum {
	return sumOf(fmt.Sprintf("%d\n%s\n%s\n%s", level, under, context, text))
}

var (
	marksOfVersion1 = regexp.MustCompile(`^(?:#+|[-*+])[ \t]+`)
	indentedLine    = regexp.MustCompile(`\n {0,2}`)
	trailingSpace   = regexp.MustCompile(`(?m)[ \t]+$`)
	softWrap        = regexp.MustCompile(`([^\n])\n *([^-*+\s])`)
	gateOfVersion1  = regexp.MustCompile("^. `[^`]+`: .*(?:by default|locked o)")
	dashes          = regexp.MustCompile(`-{3,}`)
)

// textsOfVersion1 returns the pieces that a block was stored as.
func textsOfVersion1(b *Block) []string {
	text := b.Text
	if b.shape == item {
		for _, below := range b.Below() {
			text += below.gap + below.Text
		}
	}
	text = strings.Trim(trailingSpace.ReplaceAllString(text, ""), "\n")
	bare := marksOfVersion1.ReplaceAllString(text, "")
	hasCode := func(text string) bool {
		return strings.Contains(text, "```") || strings.Contains(text, "~~~") || strings.Contains(text, "\n    ")
	}
	switch {
	case b.shape == heading:
		return strings.Split(bare, "\n")[:1]
	case b.shape == item && bare != text:
		bare = indentedLine.ReplaceAllString(bare, "\n")
		if hasCode(bare) {
			return []string{bare}
		}
		return []string{softWrap.ReplaceAllString(bare, "$1 $2")}
	case hasCode(text) && b.shape == other:
		return []string{text}
	}
	lines := filled(text)
	for i, line := range lines {
		if strings.Contains(line, " | ") {
			lines[i] = dashes.ReplaceAllString(strings.Join(strings.Fields(strings.Trim(line, "| ")), " "), "---")
		}
	}
	return lines
}

// lackedTexts returns the texts that one tree has and another lacks, by the title of their heading.
func lackedTexts(root, other *Block) map[string][]string {
	has := map[checksum]bool{}
	for _, b := range root.Below() {
		has[b.sum] = true
	}
	lacked := map[string][]string{}
	for _, b := range other.Below() {
		if !has[b.sum] && !b.printsPull {
			lacked[b.Parent.Title()] = append(lacked[b.Parent.Title()], textsOfVersion1(b)...)
		}
	}
	return lacked
}

// writtenByVersion1 returns the blocks of a tree that the stamp has. A checksum of prose covers the
// text above it, which may since have been deleted or changed, so the other tree is searched for that too.
func (s Stamp) writtenByVersion1(root, other *Block) map[*Block]bool {
	written := map[*Block]bool{}
	lacked := lackedTexts(root, other)
	var earlier []string
	for _, b := range root.Below() {
		if b.Parent.shape == item { // version 1 stored it as a part of the item above
			if written[b.Parent] {
				written[b] = true
			}
			continue
		}
		headings := []string{"", ""}
		for parent := b.Parent; parent != nil; parent = parent.Parent {
			if parent.Level > 0 && parent.Level < labelLevel {
				headings = slices.Insert(headings, len(headings)-2, textsOfVersion1(parent)[0])
			}
		}
		level := b.Level % labelLevel
		if level > 0 {
			headings, earlier = []string{"", ""}, nil
		}
		has := true
		for _, text := range textsOfVersion1(b) {
			const mostLinesBack = 50 // only the last line of prose counts, and entries may stand between
			contexts := slices.Concat([]string{"", headings[1]}, earlier[max(0, len(earlier)-mostLinesBack):], lacked[b.Parent.Title()])
			has = has && slices.ContainsFunc(contexts, func(context string) bool { return s.version1[sumOfVersion1(level, headings[0], context, text)] })
			earlier = append(earlier, text)
		}
		if has {
			written[b] = true
		}
	}
	return written
}

// inputOfVersion1 tells from a block's headings what supplied it, since such a stamp does not say.
func inputOfVersion1(b *Block) Input {
	for ; b != nil; b = b.Parent {
		switch title := b.Title(); {
		case title == "Highlights":
			return Highlights
		case title == "Known Issues":
			return KnownIssues
		case title == "Important Security Information":
			return Map
		case strings.HasPrefix(title, "Downloads for "):
			return Artifacts
		}
	}
	return NoInput
}

// upgrade works out the blocks that a stamp of version 1 stands for, from those of the two other sides that it has.
func (s Stamp) upgrade(file, fresh *Block) Stamp {
	inFresh, inFile := s.writtenByVersion1(fresh, file), s.writtenByVersion1(file, fresh)
	next := Stamp{root: &Block{}, version1: s.version1}
	copies := map[*Block]*Block{file: next.root, fresh: next.root}
	var add func(b *Block) *Block
	add = func(b *Block) *Block {
		if copies[b] != nil {
			return copies[b]
		}
		parent := add(b.Parent)
		at := slices.IndexFunc(parent.Children, func(known *Block) bool { return known.sum == b.sum && inFile[b] })
		if at < 0 {
			at = len(parent.Children)
			if inFile[b] { // it goes where the file has it
				at = slices.Index(parent.Children, copies[b.previous]) + 1
			}
			parent.insert(at, &Block{Origin: b.Origin, shape: b.shape, sum: b.sum, topic: b.topic, subjects: b.subjects})
		}
		copies[b] = parent.Children[at]
		return copies[b]
	}
	// outdated has the numbers that untouched blocks print, if their source has changed.
	outdated, current := map[checksum]bool{}, map[checksum]bool{}
	for b := range inFresh {
		current[b.sum] = true
	}
	for b := range inFile {
		// A gate change names pull requests too, and is no note of theirs.
		for _, number := range b.numbers {
			outdated[number] = outdated[number] || !current[b.sum] && !gateOfVersion1.MatchString(b.Text)
		}
	}
	for _, b := range fresh.Below() {
		wasListed := func(subject Subject) bool { return s.version1[sumOfVersion1(-2, "", "", subject.Name)] }
		switch {
		case inFresh[b]:
			add(b)
		case slices.ContainsFunc(b.About, wasListed) && !outdated[b.subjects[0].name] && !b.absent:
			// People have reworded or deleted it, and its text has changed too.
			changed := add(b)
			changed.sum, changed.Urgent = checksum{}, false
		}
	}
	for _, b := range file.Below() {
		if inFile[b] {
			copied := add(b)
			copied.Input = max(copied.Input, inputOfVersion1(b))
		}
	}
	next.blocks = next.root.Below()
	return next
}
