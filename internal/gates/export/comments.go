package export

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

var (
	leadingComment = regexp.MustCompile(`\A(?:[ \t]*(?:#.*)?\n)+`)
	// nameLine matches the first line of a gate. It captures the indent and the name.
	nameLine = regexp.MustCompile(`^( *)- name: ["']?([^\s"'#]+)`)
)

// withComments gives a new registry the comments of the old one. The leading
// comment stays, or else header leads. The others go above the gate that they
// were at, or to the end if that is gone.
func withComments(old, text []byte, header string) []byte {
	leading := leadingComment.Find(old)
	out := bytes.NewBufferString(cmp.Or(string(leading), header))
	comments := gateComments(old[len(leading):])
	for line := range strings.Lines(string(text)) {
		if gate := nameLine.FindStringSubmatch(line); gate != nil {
			isAtGate := func(c comment) bool { return c.gate == gate[2] }
			for _, c := range comments {
				if isAtGate(c) {
					out.WriteString(gate[1] + c.text + "\n")
				}
			}
			comments = slices.DeleteFunc(comments, isAtGate)
		}
		out.WriteString(line)
	}
	for _, c := range comments {
		out.WriteString(c.text + "\n")
	}
	return out.Bytes()
}

type comment struct{ gate, text string }

// gateComments returns the comments of a registry. One is at the gate that
// directly follows it, or else at the gate that it is in.
func gateComments(text []byte) []comment {
	documents, _ := yamlfile.WholeDocuments("", text) // a broken file has no comments to tell from its text
	known := commentsIn(documents...)
	var comments []comment
	// The comments from waiting on are on lines of their own, and no other line has followed yet.
	gate, waiting := "", 0
	for line := range strings.Lines(string(text)) {
		own, isWholeLine := commentOn(line, known)
		name := nameLine.FindStringSubmatch(line)
		if name != nil {
			gate = name[2]
			for i := waiting; i < len(comments); i++ {
				comments[i].gate = gate
			}
		}
		if own != "" {
			comments = append(comments, comment{gate: gate, text: own})
		}
		if !isWholeLine && strings.TrimSpace(line) != "" {
			waiting = len(comments)
		}
	}
	for i := waiting; i < len(comments); i++ {
		comments[i].gate = "" // it ends the file
	}
	return comments
}

// commentOn returns the comment on a line, if it is one of those that the parser found.
func commentOn(line string, known []string) (text string, isWholeLine bool) {
	line = strings.TrimSpace(line)
	for i, r := range line {
		if r == '#' && slices.Contains(known, line[i:]) {
			return line[i:], i == 0
		}
	}
	return "", false
}

// commentsIn returns each line of comment in and around some nodes.
func commentsIn(nodes ...*yaml.Node) []string {
	var comments []string
	for _, node := range nodes {
		for line := range strings.Lines(node.HeadComment + "\n" + node.LineComment + "\n" + node.FootComment) {
			comments = append(comments, strings.TrimSpace(line))
		}
		comments = append(comments, commentsIn(node.Content...)...)
	}
	return comments
}
