package fragments

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Sample returns the path and the text of a fragment that the layout's own tool accepts, for a pull request whose number may not be known.
func (l Layout) Sample(number int, note string) (file, text string) {
	file = path.Join(l.Folder, l.sampleName(number))
	switch l.Format {
	case "text":
		return file, note + "\n"
	case "blocks":
		return file, "```release-note:enhancement\n" + note + "\n```\n"
	}
	var lines strings.Builder
	add := func(key, value string) {
		if key != "" && value != "" {
			lines.WriteString(key + ": " + value + "\n")
		}
	}
	if len(l.tool.projects) > 0 {
		add(l.Keys.Project, cmp.Or(l.project, l.tool.projects[0].key))
	}
	add(l.Keys.Kind, l.sampleKinds())
	if l.tool.kinds == nil || l.tool.components != nil {
		add(l.Keys.Scope, cmp.Or(cmp.Or(l.tool.components...), "the-component"))
	}
	add(l.Keys.Text, strconv.Quote(note))
	add(l.Keys.Issues, fmt.Sprintf("[%d]", cmp.Or(number, 1)))
	if l.tool.audience != "" {
		add(l.Keys.Audience, "["+l.tool.audience+"]")
	}
	if l.tool.custom != nil {
		add("custom", "{"+strings.Join(l.tool.custom, `: "", `)+`: ""} # fill these in`)
	}
	return file, lines.String()
}

func (l Layout) sampleName(number int) string {
	written := "NUMBER"
	if number != 0 {
		written = strconv.Itoa(number)
	}
	if l.Pattern != "" {
		kind, _, _ := strings.Cut(cmp.Or(cmp.Or(l.Kinds...), "KIND"), " ")
		return strings.NewReplacer("{number}", written, "{kind}", kind, "{author}", "LOGIN", "*", "my-change").Replace(l.Pattern)
	}
	extension := path.Ext(cmp.Or(l.Files...))
	switch {
	case !l.Numbered:
		return "my-change" + extension
	case extension == "":
		return written + "-LOGIN"
	}
	return written + extension
}

// sampleKinds returns a kind that calls for no major release, and the others as a comment.
func (l Layout) sampleKinds() string {
	kinds := slices.Clone(l.Kinds)
	slices.Reverse(kinds)
	for _, kind := range l.tool.kinds {
		kinds = append(kinds, kind.key)
	}
	at := slices.IndexFunc(kinds, func(key string) bool {
		kind := l.tool.kind(key)
		return !kind.needsNoText && kind.versionStep != "major" && !strings.Contains(strings.ToLower(key), "breaking")
	})
	if at < 0 {
		return cmp.Or(cmp.Or(kinds...), "added")
	}
	chosen := kinds[at]
	if strings.ContainsAny(chosen, ":#") {
		chosen = strconv.Quote(chosen)
	}
	if others := slices.Delete(kinds, at, at+1); len(others) > 0 {
		return chosen + " # or " + strings.Join(others, ", ")
	}
	return chosen
}
