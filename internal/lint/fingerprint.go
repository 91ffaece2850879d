package lint

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// fingerprints name the places of findings without their line numbers, so that an alert survives edits above it.
type fingerprints struct {
	byFile map[string][]string
	seen   map[string]int
}

func (p fingerprints) of(f Finding) string {
	if _, known := p.byFile[f.File]; !known && f.FileText != nil {
		p.byFile[f.File] = lineHashes(string(f.FileText))
	}
	if hashes := p.byFile[f.File]; f.sarifLine() <= len(hashes) {
		return hashes[f.sarifLine()-1]
	}
	// A finding that is in no file is known by what it is about, and by a count.
	hash := fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.Rule+"\n"+f.Gate+"\n"+f.Source)))
	p.seen[hash]++
	return fmt.Sprintf("%s:%d", hash, p.seen[hash])
}

// lineHashes returns for each line what the upload-sarif action works out, since it warns of any other value.
// That is a polynomial over the next 100 UTF-16 units that are not blank, and a count of the lines that share it.
func lineHashes(text string) []string {
	const window, base, endOfFile = 100, 37, 0xffff
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	units := append(utf16.Encode([]rune(text)), endOfFile)
	padded := slices.Concat(units, make([]uint16, window))
	var hashes []string
	counts := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		counts[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, counts[hash]))
	}
	return hashes
}
