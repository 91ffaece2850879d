package yamlfile

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/spelling"
)

// Decode fills out from node. An unknown key is an error.
func Decode[T any](name string, node *yaml.Node, out *T) error {
	unknown, err := DecodeLoosely(name, node, out)
	return errors.Join(append(unknown, err)...)
}

// DecodeLoosely fills out from node, and returns unknown keys apart from
// the faults that stop it.
func DecodeLoosely[T any](name string, node *yaml.Node, out *T) (unknown []error, err error) {
	c := checker{file: name}
	c.check(node, reflect.TypeFor[T](), "the document")
	if len(c.faults) > 0 {
		return c.unknown, errors.Join(c.faults...)
	}
	if err := node.Decode(out); err != nil {
		return c.unknown, locate(name, err)
	}
	return c.unknown, nil
}

// checker compares nodes with Go types, because the library's own errors
// speak of those types and suggest nothing.
type checker struct {
	file            string
	unknown, faults []error
}

func (c *checker) check(node *yaml.Node, target reflect.Type, what string) {
	if node.Tag == "!!null" {
		return
	}
	if target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	value := reflect.New(target).Interface()
	if text, ok := value.(encoding.TextUnmarshaler); ok {
		if c.want(node, yaml.ScalarNode, what, "a single value") {
			if err := text.UnmarshalText([]byte(node.Value)); err != nil {
				c.faults = append(c.faults, fmt.Errorf("%s:%d: %w", c.file, node.Line, err))
			}
		}
		return
	}
	if _, ok := value.(yaml.Unmarshaler); ok && node.Kind == yaml.ScalarNode {
		return // a short form of the type's own
	}
	switch target.Kind() {
	case reflect.Struct:
		if c.want(node, yaml.MappingNode, what, "keys and values") {
			c.checkFields(node, target)
		}
	case reflect.Map:
		if c.want(node, yaml.MappingNode, what, "keys and values") {
			for key, value := range Pairs(node) {
				c.check(value, target.Elem(), key.Value)
			}
		}
	case reflect.Slice:
		if c.want(node, yaml.SequenceNode, what, "a list, such as [a, b]") {
			for _, item := range Items(node) {
				c.check(item, target.Elem(), "each item of "+what)
			}
		}
	case reflect.String:
		c.want(node, yaml.ScalarNode, what, "text; put it in quotes")
	default:
		if node.Decode(value) != nil {
			expected := "a number, without quotes"
			if target.Kind() == reflect.Bool {
				expected = "true or false, without quotes"
			}
			c.faults = append(c.faults, fmt.Errorf("%s:%d: %s must be %s, not %q", c.file, node.Line, what, expected, node.Value))
		}
	}
}

func (c *checker) want(node *yaml.Node, kind yaml.Kind, what, expected string) bool {
	if node.Kind != kind {
		c.faults = append(c.faults, fmt.Errorf("%s:%d: %s must be %s", c.file, node.Line, what, expected))
	}
	return node.Kind == kind
}

func (c *checker) checkFields(node *yaml.Node, target reflect.Type) {
	var names []string
	var types []reflect.Type
	for _, field := range reflect.VisibleFields(target) {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			names, types = append(names, name), append(types, field.Type)
		}
	}
	for key, value := range Pairs(node) {
		if i := slices.Index(names, key.Value); i >= 0 {
			c.check(value, types[i], key.Value)
			continue
		}
		nearest, _ := spelling.Nearest(key.Value, names)
		c.unknown = append(c.unknown, fmt.Errorf("%s:%d: unknown key %q; the nearest known here is %q", c.file, key.Line, key.Value, nearest))
	}
}

// CheckSchemaVersion refuses a file in a later format than newest. Call it
// first, so that such a file is not blamed for its unknown keys.
func CheckSchemaVersion(name string, root *yaml.Node, newest int) error {
	node := Field(root, "schemaVersion")
	if version, err := strconv.Atoi(node.Value); node.Kind != 0 && (err != nil || version < 1 || version > newest) {
		return fmt.Errorf("%s:%d: schemaVersion is %q, and this gatelog reads %d; correct it, or upgrade gatelog", name, node.Line, node.Value, newest)
	}
	return nil
}
