package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// ErrNoVersion means that an edit has to name the version in development.
var ErrNoVersion = errors.New("the version in development is not known")

func isStageLine(line decl.Line) bool {
	_, version, _ := line.Stage()
	return !version.IsZero()
}

func hasStageLines(d decl.Declaration) bool { return slices.ContainsFunc(d.Comment, isStageLine) }

// neighbours returns the project's own gates whose comments are in the same file as one's.
func (e Editor) neighbours(d decl.Declaration) []decl.Declaration {
	return slices.DeleteFunc(slices.Clone(e.Gates), func(other decl.Declaration) bool {
		return other.Relisted || other.Home().Start.Filename != d.Home().Start.Filename
	})
}

func most(gates []decl.Declaration, have func(decl.Declaration) bool) bool {
	count := 0
	for _, d := range gates {
		if have(d) {
			count++
		}
	}
	return 2*count > len(gates)
}

// Date adds a line such as "beta: v1.5" to a gate's comment, if the gate or most of its neighbours have such lines.
func (e Editor) Date(d decl.Declaration, stage featuregates.Stage) (Files, error) {
	if !d.IsInGo() || d.Relisted || !hasStageLines(d) && !most(e.neighbours(d), hasStageLines) {
		return nil, nil
	}
	if e.Building.IsZero() {
		return nil, ErrNoVersion
	}
	file := d.Home().Start.Filename
	text := e.Texts(file)
	line := e.stageLine(d, stage)
	above := commentAbove(text, d)
	for _, planned := range above {
		// "Deprecated: use Cache" is no plan, and "beta: TBD" is one.
		if given, _, _ := planned.Stage(); given == stage && (isStageLine(planned) || len(strings.Fields(planned.Text)) <= 2) {
			return Files{file: {replace(planned.Span, line+remarkIn(planned))}}, nil
		}
	}
	if !startsLine(text, d.Home()) {
		return nil, sharesLine(d)
	}
	return Files{file: {textedit.Insert(stageLineAt(text, d, above, stage), "// "+line+"\n")}}, nil
}

func sharesLine(d decl.Declaration) error {
	if !d.IsInGo() {
		return fmt.Errorf("%s: the gates here are a list in brackets, and this step needs one with dashes; take it by hand", d.List)
	}
	return fmt.Errorf("%s: %s shares its line; give it one of its own, or take the step by hand", d.Home().Start, d.Name)
}

// stageLineAt returns the offset below the lines of earlier stages, or else below the other tags, or else below the comment.
func stageLineAt(text []byte, d decl.Declaration, above decl.Comment, stage featuregates.Stage) int {
	isEarlier := func(line decl.Line) bool {
		given, _, _ := line.Stage()
		return isStageLine(line) && decl.StageRank(given) < decl.StageRank(stage)
	}
	for _, follows := range []func(decl.Line) bool{isEarlier, isTag} {
		for _, line := range slices.Backward(above) {
			if follows(line) {
				return textedit.LineEnd(text, line.Start.Offset)
			}
		}
	}
	return textedit.LineStart(text, d.Home().Start.Offset)
}

// stageLineParts captures the tag, what leads to the version, any patch number, and a remark.
var stageLineParts = regexp.MustCompile(`^([^:]+)(:\s*v?)\d+\.\d+(\.\d+)?(.*)$`)

func remarkIn(line decl.Line) string {
	if parts := stageLineParts.FindStringSubmatch(line.Text); parts != nil {
		return parts[4]
	}
	return ""
}

// stageLine spells the stage and the version as most lines in a gate's file do. There must be one.
func (e Editor) stageLine(d decl.Declaration, stage featuregates.Stage) string {
	var tags, likeTags, forms []string
	for _, other := range e.neighbours(d) {
		for _, line := range other.Comment {
			parts := stageLineParts.FindStringSubmatch(line.Text)
			if !isStageLine(line) || parts == nil {
				continue
			}
			if given, _, _ := line.Stage(); given == stage {
				tags = append(tags, parts[1])
			}
			likeTags = append(likeTags, inCaseOf(parts[1], stage))
			form := parts[2] + e.Building.String()
			if parts[3] != "" {
				form += ".0"
			}
			forms = append(forms, form)
		}
	}
	if tags == nil {
		tags = likeTags
	}
	return commonest(tags) + commonest(forms)
}

// Explain says in a gate's comment why it is deprecated.
func (e Editor) Explain(d decl.Declaration, reason string) (Files, error) {
	file := d.Home().Start.Filename
	text := e.Texts(file)
	lines := wrap("Deprecated: " + reason)
	if !d.IsInGo() {
		start, _, alone := ownLines(text, d.Whole)
		if !alone {
			return nil, sharesLine(d)
		}
		return Files{file: {textedit.Insert(start, commented(indentOf(string(text[start:]))+"#", lines))}}, nil
	}
	if !startsLine(text, d.Home()) {
		return nil, sharesLine(d)
	}
	above := commentAbove(text, d)
	if len(above) > 0 && endsWithDeprecation(above) {
		lines = wrap(reason)
	} else if len(above) > 0 {
		lines = slices.Insert(lines, 0, "") // Go's tools know a deprecation by a paragraph of its own
	}
	return Files{file: {textedit.Insert(textedit.LineStart(text, d.Home().Start.Offset), commented("//", lines))}}, nil
}

// endsWithDeprecation reports whether the last paragraph of a comment is one already.
func endsWithDeprecation(comment decl.Comment) bool {
	for _, line := range slices.Backward(comment) {
		if partOf(line) != prosePart {
			return false
		}
		if strings.HasPrefix(line.Text, "Deprecated: ") {
			return true
		}
	}
	return false
}
