package settings

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

var (
	// terraformFile also matches the files of OpenTofu and Terragrunt.
	terraformFile = regexp.MustCompile(`(?i)\.(?:tf|tfvars|tofu|hcl)$`)
	// terraformStart matches a text whose first line, after any comments, opens one of Terraform's blocks.
	terraformStart = regexp.MustCompile(`\A(?:\s*#.*\n)*\s*(?:terraform|provider|resource|data|module|variable|locals)(?: "[^"\n]*")* \{`)
)

// terraformDocuments returns a file of Terraform as the YAML that says the same, with a document for each top-level block and attribute.
func terraformDocuments(name string, text []byte) ([]*yaml.Node, error) {
	file, faults := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if faults.HasErrors() {
		return nil, faults
	}
	body := file.Body.(*hclsyntax.Body)
	documents := []*yaml.Node{fromBody(&hclsyntax.Body{Attributes: body.Attributes})}
	for _, block := range body.Blocks {
		// The labels of other blocks are names that people chose, and say nothing of a program.
		if block.Type != "variable" || len(block.Labels) != 1 {
			documents = append(documents, asHelmValues(fromBody(block.Body)))
			continue
		}
		if value := block.Body.Attributes["default"]; value != nil {
			documents = append(documents, nested(block.Labels, block.TypeRange.Start.Line, fromExpression(value.Expr)))
		}
	}
	return documents, nil
}

// asHelmValues puts what a Helm release sets under the name of its chart, which shows whose the settings are. Any other block stays as it is.
func asHelmValues(block *yaml.Node) *yaml.Node {
	chart := yamlfile.Field(block, "chart")
	if chart.Kind != yaml.ScalarNode {
		return block
	}
	values := &yaml.Node{Kind: yaml.SequenceNode}
	for key, argument := range yamlfile.Pairs(block) {
		if !slices.Contains([]string{"set", "set_list", "set_sensitive"}, key.Value) {
			values.Content = append(values.Content, nested([]string{key.Value}, key.Line, argument))
			continue
		}
		for _, set := range yamlfile.Items(argument) {
			name, value := yamlfile.Field(set, "name"), yamlfile.Field(set, "value")
			value.Value = strings.ReplaceAll(value.Value, `\,`, ",")
			keys := strings.FieldsFunc(name.Value, func(r rune) bool { return strings.ContainsRune(".[]", r) }) // as in "a.b[0]"
			values.Content = append(values.Content, nested(keys, name.Line, value))
		}
	}
	return nested([]string{path.Base(chart.Value)}, chart.Line, values)
}

func fromBody(body *hclsyntax.Body) *yaml.Node {
	mapping := &yaml.Node{Kind: yaml.MappingNode, Line: body.SrcRange.Start.Line}
	inOrder := func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte }
	for _, attribute := range slices.SortedFunc(maps.Values(body.Attributes), inOrder) {
		mapping.Content = append(mapping.Content, scalar(attribute.Name, attribute.NameRange), fromExpression(attribute.Expr))
	}
	// A type of block may come several times, and a key only once.
	lists := map[string]*yaml.Node{}
	for _, block := range body.Blocks {
		if lists[block.Type] == nil {
			lists[block.Type] = &yaml.Node{Kind: yaml.SequenceNode, Line: block.TypeRange.Start.Line}
			mapping.Content = append(mapping.Content, scalar(block.Type, block.TypeRange), lists[block.Type])
		}
		lists[block.Type].Content = append(lists[block.Type].Content, fromBody(block.Body))
	}
	return mapping
}

// fromExpression gives a placeholder for what only Terraform can work out.
func fromExpression(expression hclsyntax.Expression) *yaml.Node {
	switch e := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return fromLiteral(e)
	case *hclsyntax.TemplateExpr:
		return fromTemplate(e)
	case *hclsyntax.ParenthesesExpr:
		return fromExpression(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return fromExpression(e.Wrapped)
	case *hclsyntax.TupleConsExpr:
		return listOf(e.Range(), e.Exprs...)
	case *hclsyntax.ConditionalExpr:
		if taken := fromExpression(e.TrueResult); taken.Tag == "!!bool" {
			return scalar(placeholderMark, e.Range())
		}
		return listOf(e.Range(), e.TrueResult, e.FalseResult)
	case *hclsyntax.FunctionCallExpr: // such as concat, merge or yamlencode
		if len(e.Args) == 1 {
			return fromExpression(e.Args[0])
		}
		return listOf(e.Range(), e.Args...)
	case *hclsyntax.ObjectConsExpr:
		mapping := &yaml.Node{Kind: yaml.MappingNode, Line: e.Range().Start.Line}
		for _, item := range e.Items {
			mapping.Content = append(mapping.Content, fromExpression(item.KeyExpr), fromExpression(item.ValueExpr))
		}
		return mapping
	case *hclsyntax.ObjectConsKeyExpr:
		if keyword := hcl.ExprAsKeyword(e.Wrapped); keyword != "" && !e.ForceNonLiteral {
			return scalar(keyword, e.Range())
		}
		return fromExpression(e.Wrapped)
	}
	return scalar(placeholderMark, expression.Range())
}

// listOf takes the items of inner lists for its own, as concat does.
func listOf(at hcl.Range, expressions ...hclsyntax.Expression) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Line: at.Start.Line}
	for _, expression := range expressions {
		item := fromExpression(expression)
		if item.Kind == yaml.SequenceNode {
			list.Content = append(list.Content, item.Content...)
			continue
		}
		list.Content = append(list.Content, item)
	}
	return list
}

func fromLiteral(e *hclsyntax.LiteralValueExpr) *yaml.Node {
	node := scalar("", e.Range())
	switch {
	case e.Val.IsNull():
		node.Tag = "!!null"
	case e.Val.Type() == cty.Bool:
		node.Tag, node.Value = "!!bool", strconv.FormatBool(e.Val.True())
	case e.Val.Type() == cty.Number:
		node.Value = e.Val.AsBigFloat().String()
	case e.Val.Type() == cty.String:
		node.Value = e.Val.AsString()
	}
	return node
}

func fromTemplate(e *hclsyntax.TemplateExpr) *yaml.Node {
	var text strings.Builder
	for _, part := range e.Parts {
		node := fromExpression(part)
		if node.Kind != yaml.ScalarNode {
			node.Value = placeholderMark
		}
		text.WriteString(node.Value)
	}
	node := scalar(text.String(), e.Range())
	if e.Range().End.Line > e.Range().Start.Line {
		node.Style = yaml.LiteralStyle // a here-document starts on the line below
	}
	return node
}

func scalar(value string, at hcl.Range) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value, Line: at.Start.Line}
}
