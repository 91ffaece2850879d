package edit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/kep"
)

// The parts of a gate's comment. A layout is a string of them, in their order.
const (
	ownerPart = 'o'
	linkPart  = 'l'
	stagePart = 's'
	prosePart = 'p'
	blankPart = '_'
	// usualLayout is that of Kubernetes.
	usualLayout = "ols_p"
)

func partOf(line decl.Line) rune {
	switch tag, _ := line.Tag(); {
	case line.Text == "":
		return blankPart
	case tag == "owner":
		return ownerPart
	case slices.Contains(decl.LinkTags(), tag):
		return linkPart
	case isStageLine(line):
		return stagePart
	}
	return prosePart
}

func isTag(line decl.Line) bool { return partOf(line) != prosePart && partOf(line) != blankPart }

// layoutOf names each part once, where it first stands.
func layoutOf(comment decl.Comment) string {
	layout := ""
	for _, line := range comment {
		part := partOf(line)
		if part == blankPart || !strings.ContainsRune(layout, part) {
			layout += string(part)
		}
	}
	return strings.Trim(string(slices.Compact([]rune(layout))), string(blankPart))
}

// commentFor returns the lines of a new gate's comment, laid out as most of its neighbours' are. Go calls the gate by an identifier.
func (e Editor) commentFor(gate featuregates.Gate, identifier string, model decl.Declaration) ([]string, error) {
	neighbours := e.neighbours(model)
	var layouts []string
	var all decl.Comment
	for _, d := range neighbours {
		above := commentAbove(e.Texts(d.Home().Start.Filename), d)
		all = append(all, above...)
		if above != nil {
			layouts = append(layouts, layoutOf(above))
		}
	}
	parts := map[rune][]string{
		ownerPart: ownerLines(gate.Owners, all),
		linkPart:  linkLines(gate.Links, all),
		prosePart: wrap(described(gate.Description, identifier, most(neighbours, startsWithName))),
	}
	if most(neighbours, hasStageLines) {
		if e.Building.IsZero() {
			return nil, ErrNoVersion
		}
		parts[stagePart] = []string{e.stageLine(model, gate.Specs[0].Stage)}
	}
	var lines []string
	needsBlank := false
	for _, part := range completed(cmp.Or(commonest(layouts), usualLayout)) {
		needsBlank = needsBlank || part == blankPart && lines != nil
		if needsBlank && parts[part] != nil {
			lines, needsBlank = append(lines, ""), false
		}
		lines = append(lines, parts[part]...)
	}
	return lines, nil
}

// completed gives a layout the parts that it lacks. Tags go beside the other tags.
func completed(layout string) string {
	if !strings.ContainsRune(layout, prosePart) {
		layout += string(blankPart) + string(prosePart)
	}
	tags := string([]rune{ownerPart, linkPart, stagePart})
	if !strings.ContainsAny(layout, tags) {
		return layout + string(blankPart) + tags
	}
	for i, tag := range tags {
		if strings.ContainsRune(layout, tag) {
			continue
		}
		at := strings.LastIndexAny(layout, tags[:i]) + 1
		if at == 0 {
			at = strings.IndexAny(layout, tags)
		}
		layout = layout[:at] + string(tag) + layout[at:]
	}
	return layout
}

func startsWithName(d decl.Declaration) bool {
	return strings.HasPrefix(d.Description, d.Name+" ") || len(d.Constants) > 0 && strings.HasPrefix(d.Description, d.Constants[0].Name+" ")
}

// verb matches the start of a description such as "Lets widgets grow.", which a name can go before.
var verb = regexp.MustCompile(`^[A-Za-z][a-z]+[^isu\W]s\s|^[Ii]s\s`)

func described(description, identifier string, startsWithName bool) string {
	if !startsWithName || !verb.MatchString(description) || strings.HasPrefix(description, identifier+" ") {
		return description
	}
	return identifier + " " + strings.ToLower(description[:1]) + description[1:]
}

// spelling returns the commonest way to write a tag in some comments, or the tag itself.
func spelling(tag string, comments decl.Comment) string {
	var spellings []string
	for _, line := range comments {
		if given, _ := line.Tag(); given == tag {
			written, _, _ := strings.Cut(line.Text, ":")
			spellings = append(spellings, written)
		}
	}
	return cmp.Or(commonest(spellings), tag)
}

func ownerLines(owners []string, comments decl.Comment) []string {
	if len(owners) == 0 {
		return nil
	}
	var separators []string
	for _, line := range comments {
		switch _, value := line.Tag(); {
		case partOf(line) != ownerPart:
		case strings.Contains(value, ","):
			separators = append(separators, ", @")
		case strings.Contains(value, " @"):
			separators = append(separators, " @")
		}
	}
	return []string{spelling("owner", comments) + ": @" + strings.Join(owners, cmp.Or(commonest(separators), ", @"))}
}

func linkLines(links []string, comments decl.Comment) []string {
	var lines []string
	for _, link := range links {
		lines = append(lines, spelling(linkTag(link, comments), comments)+": "+link)
	}
	return lines
}

// linkTag goes by the address where that tells, and otherwise by the tag that is used most.
func linkTag(link string, comments decl.Comment) string {
	switch _, isKEP := kep.ParseLink(link); {
	case isKEP:
		return "kep"
	case strings.Contains(link, "/issues/"):
		return "issue"
	case strings.Contains(link, "/pull/"):
		return "pr"
	}
	var tags []string
	for _, line := range comments {
		if tag, _ := line.Tag(); partOf(line) == linkPart {
			tags = append(tags, tag)
		}
	}
	return cmp.Or(commonest(tags), "kep")
}

// wrap also turns each line break into a space, so that no part of the text can leave the comment.
func wrap(text string) []string {
	const width = 100
	var lines []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func commented(mark string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(mark+" "+line, " ") + "\n")
	}
	return text.String()
}
