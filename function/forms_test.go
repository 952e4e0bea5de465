package function_test

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/ctymerge/go-cty-merge/function"
	"github.com/ctymerge/go-cty-merge/stdlib"
)

// form calls a function by name in one of the three ways.
type form func(name string, args ...cty.Value) (cty.Value, error)

var forms = map[string]form{"direct": callDirect, "ordinary": callOrdinary, "bound": callBound}

var ordinary = map[string]ctyfunction.Function{
	"mergeall":         function.MergeAllFunc,
	"mergejson":        function.MergeJSONFunc,
	"jsondecode":       function.JSONDecodeFunc,
	"deepmerge":        function.DeepMergeFunc,
	"deepmergewith":    function.DeepMergeWithFunc,
	"mergeconflicts":   function.MergeConflictsFunc,
	"flattenobjects":   function.FlattenObjectsFunc,
	"unflattenobjects": function.UnflattenObjectsFunc,
	"flatteneach":      function.FlattenEachFunc,
}

func callOrdinary(name string, args ...cty.Value) (cty.Value, error) {
	return ordinary[name].Call(args)
}

var boundContext = stdlib.NewEvalContext()

func callBound(name string, args ...cty.Value) (cty.Value, error) {
	expr := &hclsyntax.FunctionCallExpr{Name: name}
	for _, arg := range args {
		expr.Args = append(expr.Args, &hclsyntax.LiteralValueExpr{Val: arg})
	}
	result, diags := expr.Value(boundContext)
	if !diags.HasErrors() {
		return result, nil
	}
	if extra, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diags[0]); ok && extra.FunctionCallError() != nil {
		return cty.NilVal, extra.FunctionCallError()
	}
	return cty.NilVal, diags
}

// call is the quickest way to call a function with cty options.
func call(name string, args ...cty.Value) (cty.Value, error) {
	for _, d := range function.Declarations() {
		if d.Name == name {
			return d.Call(args)
		}
	}
	return cty.NilVal, errors.New("no function named " + name)
}

// optionsArg is the position of the options among a function's arguments.
var optionsArg = map[string]int{"deepmergewith": 0, "mergeconflicts": 0, "flattenobjects": 1, "unflattenobjects": 1, "flatteneach": 2}

// callDirect uses the Go calls. Options that a struct cannot hold, because they
// are unknown, marked or malformed, go through the declaration instead.
func callDirect(name string, args ...cty.Value) (cty.Value, error) {
	var o goOptions
	if at, takesOptions := optionsArg[name]; takesOptions && at < len(args) {
		if (at > 0 && len(args) > at+1) || !o.read(name, args[at]) {
			return call(name, args...)
		}
	}
	flatten := function.FlattenOptions{Separator: o.Separator, Lists: function.FlattenLists(o.Lists), Depth: o.Depth, NoEscape: o.noEscape()}
	switch name {
	case "mergeall":
		return function.MergeAll(args...)
	case "mergejson":
		return function.MergeJSON(args...)
	case "jsondecode":
		return function.JSONDecode(args[0])
	case "deepmerge":
		return function.DeepMerge(args...)
	case "deepmergewith":
		return function.DeepMergeWith(o.merge(), args[1:]...)
	case "mergeconflicts":
		return function.MergeConflicts(o.merge(), args[1:]...)
	case "flattenobjects":
		return function.FlattenObjects(args[0], flatten)
	case "unflattenobjects":
		return function.UnflattenObjects(args[0], flatten)
	}
	return function.FlattenEach(args[0], args[1], function.EachOptions{Separator: o.Separator, NoEscape: o.noEscape(), Key: strings.Join(o.Key, "")})
}

// goOptions holds the options of any function, or one rule.
type goOptions struct {
	Conflicts   function.Conflicts
	Lists       function.Lists
	Key         oneOrMany
	Nulls       function.Nulls
	Mismatches  function.Mismatches
	Objects     function.Objects
	EmptyAsNull bool `json:"empty_as_null"`
	IgnoreCase  bool `json:"ignore_case"`
	Depth       int
	Rules       []goOptions
	Path        oneOrMany
	Separator   string
	Escape      *bool
}

// oneOrMany reads a list of strings, or one string of them joined by dots.
type oneOrMany []string

func (s *oneOrMany) UnmarshalJSON(text []byte) error {
	var one string
	if json.Unmarshal(text, &one) == nil {
		*s = strings.Split(one, ".")
		return nil
	}
	return json.Unmarshal(text, (*[]string)(s))
}

func (o *goOptions) read(name string, options cty.Value) bool {
	if options.ContainsMarked() || !options.IsWhollyKnown() {
		return false
	}
	harmless := []cty.Value{cty.EmptyObjectVal, cty.StringVal("*")}[:optionsArg[name]]
	if _, err := call(name, append(harmless, options)...); err != nil {
		return false
	}
	text, err := ctyjson.Marshal(options, options.Type())
	return err == nil && json.Unmarshal(text, o) == nil
}

func (o *goOptions) noEscape() bool { return o.Escape != nil && !*o.Escape }

func (o *goOptions) merge() function.MergeOptions {
	options := function.MergeOptions{
		Conflicts: o.Conflicts, Lists: o.Lists, Key: o.Key, Nulls: o.Nulls, Mismatches: o.Mismatches,
		EmptyAsNull: o.EmptyAsNull, IgnoreCase: o.IgnoreCase, Depth: o.Depth,
	}
	for _, r := range o.Rules {
		options.Rules = append(options.Rules, function.Rule{
			Path: r.Path, Conflicts: r.Conflicts, Lists: r.Lists, Key: r.Key, Nulls: r.Nulls, Mismatches: r.Mismatches, Objects: r.Objects,
		})
	}
	return options
}
