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

// DecodeLoosely fills out from node. Unknown keys do not stop it, and are
// returned separately from the faults that do.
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

// checker compares nodes with Go types before they are decoded. The library's
// own errors name those types, which users do not know, and suggest no fix.
type checker struct {
	file            string
	unknown, faults []error
}

// check compares a node with the type that it will be decoded into. Messages call the node what.
func (c *checker) check(node *yaml.Node, target reflect.Type, what string) {
	if node.Tag == "!!null" {
		return
	}
	if target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	value := reflect.New(target).Interface()
	if text, ok := value.(encoding.TextUnmarshaler); ok {
		c.checkText(node, text, what)
		return
	}
	if _, ok := value.(yaml.Unmarshaler); ok && node.Kind == yaml.ScalarNode {
		return // The type has a short form, which it checks itself.
	}
	switch target.Kind() {
	case reflect.Struct:
		c.checkStruct(node, target, what)
	case reflect.Map:
		c.checkMap(node, target, what)
	case reflect.Slice:
		c.checkSlice(node, target, what)
	case reflect.String:
		c.wantKind(node, yaml.ScalarNode, what, "text; put it in quotes")
	default:
		c.checkBoolOrNumber(node, target, what)
	}
}

func (c *checker) checkText(node *yaml.Node, target encoding.TextUnmarshaler, what string) {
	if !c.wantKind(node, yaml.ScalarNode, what, "a single value") {
		return
	}
	if err := target.UnmarshalText([]byte(node.Value)); err != nil {
		c.faults = append(c.faults, fmt.Errorf("%s:%d: %w", c.file, node.Line, err))
	}
}

func (c *checker) checkStruct(node *yaml.Node, target reflect.Type, what string) {
	if !c.wantKind(node, yaml.MappingNode, what, "keys and values") {
		return
	}
	names, types := yamlFields(target)
	for key, value := range Pairs(node) {
		if i := slices.Index(names, key.Value); i >= 0 {
			c.check(value, types[i], key.Value)
			continue
		}
		nearest, _ := spelling.Nearest(key.Value, names)
		err := fmt.Errorf("%s:%d: unknown key %q; the nearest known here is %q", c.file, key.Line, key.Value, nearest)
		c.unknown = append(c.unknown, err)
	}
}

// yamlFields returns the key and the type of each field that a struct's tags name.
func yamlFields(target reflect.Type) (names []string, types []reflect.Type) {
	for _, field := range reflect.VisibleFields(target) {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if name != "" && name != "-" {
			names = append(names, name)
			types = append(types, field.Type)
		}
	}
	return names, types
}

func (c *checker) checkMap(node *yaml.Node, target reflect.Type, what string) {
	if !c.wantKind(node, yaml.MappingNode, what, "keys and values") {
		return
	}
	for key, value := range Pairs(node) {
		c.check(value, target.Elem(), key.Value)
	}
}

func (c *checker) checkSlice(node *yaml.Node, target reflect.Type, what string) {
	if !c.wantKind(node, yaml.SequenceNode, what, "a list, such as [a, b]") {
		return
	}
	for _, item := range Items(node) {
		c.check(item, target.Elem(), "each item of "+what)
	}
}

func (c *checker) checkBoolOrNumber(node *yaml.Node, target reflect.Type, what string) {
	if err := node.Decode(reflect.New(target).Interface()); err == nil {
		return
	}
	expected := "a number, without quotes"
	if target.Kind() == reflect.Bool {
		expected = "true or false, without quotes"
	}
	c.faults = append(c.faults, fmt.Errorf("%s:%d: %s must be %s, not %q", c.file, node.Line, what, expected, node.Value))
}

// wantKind reports whether the node is of that kind, and records a fault if it is not.
func (c *checker) wantKind(node *yaml.Node, kind yaml.Kind, what, expected string) bool {
	if node.Kind == kind {
		return true
	}
	c.faults = append(c.faults, fmt.Errorf("%s:%d: %s must be %s", c.file, node.Line, what, expected))
	return false
}

// CheckSchemaVersion refuses a file in a later format than newest. Call it
// first, so that such a file is not blamed for its unknown keys.
func CheckSchemaVersion(name string, root *yaml.Node, newest int) error {
	node := Field(root, "schemaVersion")
	if node.IsZero() {
		return nil
	}
	version, err := strconv.Atoi(node.Value)
	if err != nil || version < 1 || version > newest {
		return fmt.Errorf("%s:%d: schemaVersion is %q, and this gatelog reads %d; correct it, or upgrade gatelog",
			name, node.Line, node.Value, newest)
	}
	return nil
}
