package carry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// carryProse returns the files of highlights and known issues, if people changed those.
func (im *importer) carryProse(s sample) ([]textfile.Change, error) {
	var files []textfile.Change
	for _, input := range []merge.Input{merge.Highlights, merge.KnownIssues} {
		named, usual := im.Prose.Highlights, release.HighlightsFile
		if input == merge.KnownIssues {
			named, usual = im.Prose.KnownIssues, release.KnownIssuesFile
		}
		path := cmp.Or(named, im.result.Folders.ProsePath(im.result.Version, usual))
		pairs := im.proseOf(input, s)
		if !slices.ContainsFunc(pairs, func(p merge.Pair) bool { return p.ByHand }) {
			continue
		}
		if slices.ContainsFunc(pairs, func(p merge.Pair) bool { return p.Outdated && p.Fresh != nil }) {
			im.project.Log.Warnf("%s has changed too; write the changelog again, and then import it", path)
			continue
		}
		text := im.join(pairs)
		change, err := textfile.Rewrite(path, func([]byte) ([]byte, error) { return []byte(text), nil })
		if err != nil {
			return nil, err
		}
		if change.Stale() {
			files, im.Carried = append(files, change), append(im.Carried, input.String()+": changed")
		}
	}
	return files, nil
}

// proseOf returns what an input supplied, and what people typed under its heading. The highlights also get all above the first entry.
func (im *importer) proseOf(input merge.Input, s sample) []merge.Pair {
	first := &merge.Block{}
	if at := slices.IndexFunc(im.pairs, im.isEntry); at >= 0 {
		first = im.pairs[at].Stored
	}
	var pairs []merge.Pair
	for _, pair := range im.pairs {
		b, own := cmp.Or(pair.Stored, pair.Fresh), pair.Input
		if pair.ByHand && pair.Fresh == nil && own == merge.NoInput {
			for above := b; above != nil && own == merge.NoInput; above = above.Parent {
				own = s.headings[strings.ToLower(cmp.Or(im.fresh[above], above).Title())]
			}
			if own == merge.NoInput && (first.Line == 0 || b.Line < first.Line) && !slices.Contains(b.Below(), first) {
				own = merge.Highlights
			}
		}
		if own != input {
			continue
		}
		// The template prints the input's heading, so that is no part of its file.
		if b.Level > 0 && s.headings[strings.ToLower(cmp.Or(pair.Fresh, b).Title())] == input {
			im.used[pair] = true
			continue
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

func (im *importer) isEntry(p merge.Pair) bool {
	if p.Stored == nil {
		return false
	}
	return len(p.Stored.About) > 0 || p.Stored.IsItem() && im.isGroup(p.Stored.Parent)
}

// join writes blocks as a file of their own, and counts them as carried over.
func (im *importer) join(pairs []merge.Pair) string {
	var out strings.Builder
	next := 0
	for _, pair := range pairs {
		im.used[pair] = true
		b := pair.Stored
		if b == nil {
			continue
		}
		if next != 0 && b.Line != next {
			out.WriteString("\n")
		}
		next = b.Line + strings.Count(b.Text, "\n")
		if deeper := strings.Repeat("#", im.depth); strings.HasPrefix(b.Text, deeper+"#") {
			out.WriteString(strings.TrimPrefix(b.Text, deeper))
			continue
		}
		out.WriteString(b.Text)
	}
	return out.String()
}
