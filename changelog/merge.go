package changelog

import "slices"

// mergeEntries marks the notes that edits list in the entry of another pull
// request. One that had no note takes that entry's, so that it is credited too.
func (rd *reader) mergeEntries(merges []Merge, readings []reading) {
	position := map[int]int{}
	for i, merge := range merges {
		position[merge.Number] = i
	}
	for i, merge := range merges {
		for _, other := range rd.mergedInto(merge) {
			at, inRelease := position[other]
			if !inRelease || other == 0 || at == i || len(readings[i].notes) == 0 {
				continue
			}
			readings[at].mergeInto(readings[i].notes[0])
		}
	}
}

// mergedInto returns what the last edit to say so merges into a pull request.
func (rd *reader) mergedInto(merge Merge) []int {
	for _, edit := range slices.Backward(rd.edits[Ref{PR: merge.Number}]) {
		if edit.Merge != nil {
			return *edit.Merge
		}
	}
	return nil
}

func (r *reading) mergeInto(target Note) {
	r.notes = slices.Clone(r.notes)
	if len(r.notes) == 0 && (r.reason == ReasonNone || r.reason == ReasonNoNote) {
		r.notes = []Note{r.blank.filledFrom(target, false).withText(target.Text)}
	}
	for i := range r.notes {
		r.notes[i].MergedInto = target.PR
	}
}
