package render

import (
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/gatelog/gatelog/changelog"
)

// Span is the lines that a template printed for one of the things that a release lists.
type Span struct {
	// First and Last count from 0.
	First, Last int
	// Notes are those of an entry. Anything else has a Name instead, such as "gate WidgetCache".
	Notes []changelog.Note
	Name  string
}

// tracer takes a template's output, and is told whenever one of its loops goes round.
// So it knows what each line is about, whatever the template prints.
type tracer struct {
	strings.Builder
	// open has the current round of each loop that is running, the innermost last.
	open  []round
	spans []Span
	// lines counts the line feeds of the first so many bytes.
	lines, counted int
}

type round struct {
	Span
	start int
}

// watch adds to each loop of some templates the calls that the tracer needs. They print nothing.
func (t *tracer) watch(all *template.Template) {
	calls := template.FuncMap{"traceEnter": t.enter, "traceRound": t.round, "traceLeave": t.leave}
	actions := template.Must(template.New("").Funcs(calls).Parse("{{traceEnter}}{{traceRound .}}{{traceLeave}}")).Root.Nodes
	for _, one := range all.Funcs(calls).Templates() {
		surroundLoops(one.Root, actions[0], actions[1], actions[2])
	}
}

func surroundLoops(list *parse.ListNode, enter, round, leave parse.Node) {
	if list == nil {
		return
	}
	var nodes []parse.Node
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		case *parse.RangeNode:
			branch = node.BranchNode
		}
		surroundLoops(branch.List, enter, round, leave)
		surroundLoops(branch.ElseList, enter, round, leave)
		if node.Type() != parse.NodeRange {
			nodes = append(nodes, node)
			continue
		}
		branch.List.Nodes = append([]parse.Node{round}, branch.List.Nodes...)
		nodes = append(nodes, enter, node, leave)
	}
	list.Nodes = nodes
}

func (t *tracer) enter() string {
	t.open = append(t.open, round{})
	return ""
}

// round is given whatever the template loops over.
func (t *tracer) round(element any) string {
	t.leave()
	var s Span
	switch e := element.(type) {
	case Entry:
		s.Notes = e.Notes
	case changelog.Note:
		s.Notes = []changelog.Note{e}
	case GateEntry:
		s.Name = "gate " + e.Gate
	case changelog.GateChange:
		s.Name = "gate " + e.Gate
	case changelog.Dependency:
		s.Name = "module " + e.Module
	case changelog.Contributor:
		s.Name = "login " + e.Login
	case changelog.CVE:
		s.Name = e.ID
	}
	t.open = append(t.open, round{Span: s, start: t.Len()})
	return ""
}

func (t *tracer) leave() string {
	last := t.open[len(t.open)-1]
	t.open = t.open[:len(t.open)-1]
	t.lines += strings.Count(t.String()[t.counted:], "\n")
	t.counted = t.Len()
	printed := strings.TrimLeft(t.String()[last.start:], " \t\n")
	if printed != "" && (last.Notes != nil || last.Name != "") {
		last.First = t.lines - strings.Count(printed, "\n")
		last.Last = last.First + strings.Count(strings.TrimSpace(printed), "\n")
		t.spans = append(t.spans, last.Span)
	}
	return ""
}
