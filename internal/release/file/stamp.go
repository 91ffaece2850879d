package file

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// A stamp is a comment at the end of a section. It holds a short checksum of
// each block that gatelog wrote there, so what people did since can be told from it.
type stamp map[checksum]bool

type checksum [4]byte

// stampLine captures the format's version, and the checksums.
var stampLine = lazyregexp.New(`^<!-- gatelog:(\d+) (\S*) -->\s*$`)

func isStamp(line string) bool {
	return strings.HasPrefix(line, "<!-- gatelog:") && stampLine.MatchString(line)
}

// checksum covers the block's place too, so an entry that was moved has another.
func (b Block) checksum() checksum {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\n%s\n%s\n%s", b.Level, b.Under, b.Above+b.after, b.normal()))
	return checksum(sum[:len(checksum{})])
}

// titleBlock stands for a release's title in a stamp. No heading below the title has its checksum.
func titleBlock(text string) Block { return Block{Text: text, Level: -1} }

// pullBlock stands in a stamp for a pull request or a commit that is listed, whatever its entries say.
func pullBlock(ref string) Block { return Block{Text: ref, Level: -2} }

func formatStamp(blocks []Block) string {
	var sums []byte
	for _, b := range blocks {
		sum := b.checksum()
		sums = append(sums, sum[:]...)
	}
	return "<!-- gatelog:1 " + base64.RawStdEncoding.EncodeToString(sums) + " -->\n"
}

// parseStamp returns nil for one that is damaged, or of another version. The
// section is then treated with the care that one with no stamp gets.
func parseStamp(line string) stamp {
	match := stampLine.FindStringSubmatch(line)
	sums, err := base64.RawStdEncoding.DecodeString(match[2])
	if match[1] != "1" || err != nil || len(sums)%len(checksum{}) != 0 {
		return nil
	}
	s := stamp{}
	for sum := range slices.Chunk(sums, len(checksum{})) {
		s[checksum(sum)] = true
	}
	return s
}

func stampOf(blocks []Block) stamp {
	s := stamp{}
	for _, b := range blocks {
		s[b.checksum()] = true
	}
	return s
}

func (s stamp) has(b Block) bool { return s[b.checksum()] }

func pullBlocks(blocks []Block) []Block {
	var pulls []Block
	for _, b := range blocks {
		entry, ok := b.Entry()
		if !ok || b.IsGenerated() {
			continue
		}
		for ref := range strings.FieldsSeq(entry.Refs) {
			pulls = append(pulls, pullBlock(ref))
		}
	}
	return pulls
}
