package upgrade

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

var shellFlag = regexp.MustCompile(`^-[a-z]{0,4}c[a-z]{0,2}$`)

func (f *finder) readContainer(node *yaml.Node, at context) bool {
	command, args, image := yamlfile.Field(node, "command"), yamlfile.Field(node, "args"), yamlfile.Field(node, "image").Value
	if command.Kind != yaml.SequenceNode && (args.Kind != yaml.SequenceNode || image == "" && !strings.HasSuffix(strings.ToLower(at.key(0)), "containers")) {
		return false
	}
	// The command says what runs. Without one the image does, and in a patch that has neither, the name.
	fallback, _, _ := strings.Cut(path.Base(cmp.Or(image, yamlfile.Field(node, "name").Value, "a container")), ":")
	fallback = cmp.Or(component(fallback), fallback)
	var words []word
	for _, item := range slices.Concat(yamlfile.Items(command), yamlfile.Items(args)) {
		expanded := *item
		for _, variable := range yamlfile.Items(yamlfile.Field(node, "env")) {
			if value := yamlfile.Field(variable, "value"); value.Kind == yaml.ScalarNode && len(expanded.Value) < 1<<16 {
				expanded.Value = strings.Replace(expanded.Value, "$("+yamlfile.Field(variable, "name").Value+")", value.Value, 1)
			}
		}
		isScript := len(words) > 0 && shellFlag.MatchString(words[len(words)-1].text) || strings.Contains(strings.TrimSpace(item.Value), "\n")
		if isScript && !flagWord.MatchString(item.Value) {
			f.readText(expanded.Value, at.inside(item), fallback)
		} else {
			words = append(words, argument(&expanded, at)...)
		}
	}
	g := Group{Program: fallback}
	if command.Kind == yaml.SequenceNode {
		g.Program = cmp.Or(programOf(words), fallback)
	}
	f.readFlags(&g, words)
	f.keep(g)
	return true
}
