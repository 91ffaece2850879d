package changelog

import "slices"

// applyEdits never lets an edit hide an instruction that its editor could not have seen.
func (rd *reader) applyEdits(m Merge, r reading) reading {
	edits := rd.edits[m.Ref()]
	apply := func(r reading) reading {
		for _, edit := range edits {
			r = edit.apply(r)
		}
		return r
	}
	edited := apply(r)
	seen := m
	for _, edit := range edits {
		if edit.Body != "" && (edit.hasText() || edit.Entries != nil || isTrue(edit.DoNotPublish)) {
			seen.Body = edit.Body
		}
	}
	if seen.Body == m.Body {
		return edited
	}
	then := rd.read(seen, false)
	was, is := urgentAmong(then.notes), urgentAmong(rd.read(m, false).notes)
	hidden := slices.DeleteFunc(slices.Clone(is), func(note Note) bool {
		return slices.ContainsFunc(slices.Concat(was, edited.notes), func(other Note) bool { return other.Text == note.Text })
	})
	if len(is) <= len(was) || len(hidden) == 0 {
		return edited
	}
	edited = apply(then)
	for _, note := range hidden {
		note.SinceEdit = true
		edited.notes = append(edited.notes, note)
	}
	return edited
}

func urgentAmong(notes []Note) []Note {
	return slices.DeleteFunc(slices.Clone(notes), func(note Note) bool { return !note.ActionRequired })
}
