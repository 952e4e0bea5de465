package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"go.yaml.in/yaml/v4"

	ctymerge "github.com/ctymerge/go-cty-merge/function"
)

// decodeYAML returns the one document of a text, or null if there is none.
func decodeYAML(text string) (cty.Value, error) {
	documents, err := ctymerge.YAMLDocuments(cty.StringVal(text))
	switch {
	case err != nil:
		return cty.NilVal, err
	case documents.LengthInt() == 0:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case documents.LengthInt() > 1:
		return cty.NilVal, fmt.Errorf("expected one YAML document, but found %d: yamldocuments gives them all",
			documents.LengthInt())
	}
	return documents.Index(cty.Zero), nil
}

var yamlEncodeFunc = function.New(&function.Spec{
	Params: []function.Parameter{{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true}},
	Type:   function.StaticReturnType(cty.String),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		r, err := newResult("", args[0])
		if err != nil {
			return cty.NilVal, function.NewArgErrorf(0, "it %s", err)
		}
		if r.unknown {
			return cty.UnknownVal(cty.String).RefineNotNull(), nil
		}
		node := yamlNode(args[0])
		layout := yaml.Options(yaml.WithIndent(2), yaml.WithLineWidth(-1))
		text, err := yaml.Dump(node, layout)
		// cty normalizes strings, which would join a combining accent to the last letter
		// of an escape before it. Escaping all that is not ASCII prevents that.
		if cty.NormalizeString(string(text)) != string(text) {
			text, err = yaml.Dump(node, layout, yaml.WithUnicode(false))
		}
		return cty.StringVal(string(text)), err
	},
})

func yamlNode(v cty.Value) *yaml.Node {
	scalar := func(tag string) *yaml.Node {
		node := &yaml.Node{Kind: yaml.ScalarNode, Tag: tag, Value: string(literal(v))}
		// Without its tag, a number too large for a float64 would be read as a string.
		if _, err := strconv.ParseFloat(node.Value, 64); errors.Is(err, strconv.ErrRange) {
			node.Style = yaml.TaggedStyle
		}
		return node
	}
	ty := v.Type()
	switch {
	case v.IsNull():
		return scalar("!!null")
	case ty == cty.Bool:
		return scalar("!!bool")
	case ty == cty.Number && v.AsBigFloat().IsInt():
		return scalar("!!int")
	case ty == cty.Number:
		return scalar("!!float")
	case ty == cty.String:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: v.AsString(), Style: yamlStyle(v.AsString())}
	}
	node := &yaml.Node{Kind: yaml.SequenceNode}
	for key, child := range v.Elements() {
		if hasKeys(v) {
			node.Content = append(node.Content, yamlNode(key))
		}
		node.Content = append(node.Content, yamlNode(child))
	}
	if hasKeys(v) {
		node.Kind = yaml.MappingNode
	}
	return node
}

var (
	// A word can go without quotes, unless YAML 1.1, which kubectl reads, reserves it.
	word     = regexp.MustCompile(`^[A-Za-z/][\w./:@-]*\w$|^[A-Za-z]$`)
	reserved = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
	// A literal block is safe for printable ASCII with no space at the end of a line,
	// or at the start of the first.
	blockText = regexp.MustCompile(`^[!-~]([ -~]*[!-~])?(\n+[ -~]*[!-~])*\n?$`)
)

// yamlStyle chooses how a string is to be written. The library does the escaping.
func yamlStyle(text string) yaml.Style {
	switch {
	case word.MatchString(text) && !reserved.MatchString(text):
		return 0 // the plain style has no constant
	case strings.Contains(text, "\n") && blockText.MatchString(text):
		return yaml.LiteralStyle
	}
	return yaml.DoubleQuotedStyle
}
