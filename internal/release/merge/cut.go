package merge

import "slices"

// Cut leaves out the last so many entries, with all that follows them and the headings that this
// empties. What is urgent stays, and so does the team's own prose. It returns how many it left out.
func (f Fresh) Cut(entries int) (Fresh, int) {
	root := parse(f.Lines, false)
	mayGo := func(b *Block) bool { return !b.Urgent && (b.Input <= Map || b.Input == Changelog) }
	isEntry := func(b *Block) bool { return len(b.subjects) > 0 && mayGo(b) }
	blocks := root.Below()
	first := slices.IndexFunc(blocks, isEntry)
	if first < 0 {
		return f, 0
	}
	emptied, cut := map[*Block]bool{}, 0
	for i, b := range slices.Backward(blocks) {
		if len(b.Children) == 0 && (emptied[b] || mayGo(b) && cut < entries && i >= first) {
			b.detach()
			emptied[b.Parent] = true
			cut += min(1, len(b.subjects))
		}
	}
	f.Lines = nil
	for _, b := range root.Below() {
		f.Lines = append(f.Lines, b.linesWithGap()...)
	}
	return f, cut
}
