package settings

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// shellFlag matches the flag that gives a shell its script, such as "-c" or "-euxc".
var shellFlag = regexp.MustCompile(`^-[a-z]{0,4}c[a-z]{0,2}$`)

// isContainer reports whether a mapping describes a container. Many other things
// have args, so those count only beside an image or in a list of containers.
func isContainer(node *yaml.Node, at location) bool {
	if yamlfile.Field(node, "command").Kind == yaml.SequenceNode {
		return true
	}
	if yamlfile.Field(node, "args").Kind != yaml.SequenceNode {
		return false
	}
	hasImage := yamlfile.Field(node, "image").Value != ""
	return hasImage || strings.HasSuffix(strings.ToLower(at.key(0)), "containers")
}

// readContainer reads a container's command and arguments, and any scripts among them.
func (f *finder) readContainer(node *yaml.Node, at location) {
	command := yamlfile.Field(node, "command")
	args := yamlfile.Field(node, "args")
	env := yamlfile.Items(yamlfile.Field(node, "env"))
	program := programByImage(node, at)
	var words []word
	for _, item := range slices.Concat(yamlfile.Items(command), yamlfile.Items(args)) {
		expanded := *item
		expanded.Value = expandVariables(item.Value, env)
		if isScript(item.Value, words) {
			f.readText(expanded.Value, at.inScalar(item, Owner{Program: program}))
		} else {
			words = append(words, argumentWords(&expanded, at)...)
		}
	}
	if command.Kind == yaml.SequenceNode {
		// A command overrides what the image would run.
		program = cmp.Or(programOf(words), program)
	}
	group := Group{Owner: Owner{Program: program}}
	f.readFlags(&group, words)
	f.keep(group)
}

// programByImage guesses what a container runs from its image. A patch or a template may
// name no image, and then the container's name serves, or else what the patch is for.
func programByImage(container *yaml.Node, at location) string {
	for _, key := range []string{"image", "name"} {
		value := yamlfile.Field(container, key).Value
		name, _, _ := strings.Cut(path.Base(value), ":")
		if value != "" && !templateAction.MatchString(name) {
			return cmp.Or(component(name), name)
		}
	}
	return cmp.Or(at.around.Program, "a container")
}

// expandVariables replaces the first $(NAME) of each variable that a container's env gives a plain value.
func expandVariables(text string, env []*yaml.Node) string {
	for _, variable := range env {
		if len(text) >= maxCommandLength {
			break
		}
		value := yamlfile.Field(variable, "value")
		if value.Kind != yaml.ScalarNode {
			continue
		}
		reference := "$(" + yamlfile.Field(variable, "name").Value + ")"
		text = strings.Replace(text, reference, value.Value, 1)
	}
	return text
}

// isScript reports whether a container's argument is a shell script, given the words before it.
func isScript(argument string, before []word) bool {
	followsShellFlag := len(before) > 0 && shellFlag.MatchString(before[len(before)-1].text)
	isMultiline := strings.Contains(strings.TrimSpace(argument), "\n") && !json.Valid([]byte(argument))
	return (followsShellFlag || isMultiline) && !flagWord.MatchString(argument)
}
