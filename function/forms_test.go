package function_test

import (
	"encoding/json"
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
	"mergeorigins":     function.MergeOriginsFunc,
	"deepdiff":         function.DeepDiffFunc,
	"deepset":          function.DeepSetFunc,
	"deepdefaults":     function.DeepDefaultsFunc,
	"deepcompact":      function.DeepCompactFunc,
	"yamldocuments":    function.YAMLDocumentsFunc,
}

func callOrdinary(name string, args ...cty.Value) (cty.Value, error) {
	return ordinary[name].Call(args)
}

var declarations = func() map[string]function.Declaration {
	byName := map[string]function.Declaration{}
	for _, d := range function.Declarations() {
		byName[d.Name] = d
	}
	return byName
}()

func callBound(name string, args ...cty.Value) (cty.Value, error) {
	expr := &hclsyntax.FunctionCallExpr{Name: name}
	for _, arg := range args {
		expr.Args = append(expr.Args, &hclsyntax.LiteralValueExpr{Val: arg})
	}
	result, diags := expr.Value(&hcl.EvalContext{Functions: map[string]ctyfunction.Function{name: stdlib.Bind(declarations[name])}})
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
	return declarations[name].Call(args)
}

// optionsArg is the position of the options among a function's arguments.
var optionsArg = map[string]int{"deepmergewith": 0, "mergeconflicts": 0, "mergeorigins": 0, "deepdiff": 0, "deepcompact": 1, "yamldocuments": 1, "deepdefaults": 2, "flattenobjects": 1, "unflattenobjects": 1, "flatteneach": 2}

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
	case "mergeorigins":
		return function.MergeOrigins(o.merge(), args[1:]...)
	case "deepdiff":
		return function.DeepDiff(o.merge(), args[1], args[2])
	case "deepset":
		return function.DeepSet(args[0], args[1:]...)
	case "deepdefaults":
		return function.DeepDefaults(args[0], args[1], function.DefaultsOptions{NoCreate: o.Create != nil && !*o.Create})
	case "deepcompact":
		return function.DeepCompact(args[0], function.CompactOptions{Empty: o.Empty})
	case "yamldocuments":
		return function.YAMLDocuments(args[0], function.YAMLOptions{Tags: o.Tags, YesNo: o.YesNo})
	case "flattenobjects":
		return function.FlattenObjects(args[0], flatten)
	case "unflattenobjects":
		return function.UnflattenObjects(args[0], flatten)
	}
	return function.FlattenEach(args[0], args[1], function.EachOptions{Separator: o.Separator, NoEscape: o.noEscape(), Key: o.Key.one, Keys: o.Key.many, Parents: o.Parents})
}

// goOptions holds the options of any function, or one rule.
type goOptions struct {
	Conflicts                  function.Conflicts
	Lists                      function.Lists
	Key                        oneOrMany
	Nulls                      function.Nulls
	Mismatches                 function.Mismatches
	Objects                    function.Objects
	Additions                  function.Additions
	EmptyAsNull                bool `json:"empty_as_null"`
	IgnoreCase                 bool `json:"ignore_case"`
	Depth                      int
	Rules                      []goOptions
	Path                       oneOrMany
	Separator                  string
	Escape, Create, Directives *bool
	Tags                       function.Tags
	YesNo                      bool `json:"yes_no"`
	Order                      function.Order
	Preset                     function.Preset
	Names, Ignore              []string
	Decode                     function.Format
	Lines, Parents, Empty      bool
}

// oneOrMany reads one string, or a list of them.
type oneOrMany struct {
	one  string
	many []string
}

func (s *oneOrMany) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &s.one) == nil {
		return nil
	}
	return json.Unmarshal(text, &s.many)
}

func (s oneOrMany) all() []string {
	if s.one != "" {
		return []string{s.one}
	}
	return s.many
}

func (o *goOptions) read(name string, options cty.Value) bool {
	if options.ContainsMarked() || !options.IsWhollyKnown() {
		return false
	}
	if name == "deepdiff" {
		name = "deepmergewith" // which has the same options, and needs no other argument
	}
	harmless := []cty.Value{cty.EmptyObjectVal, cty.StringVal("*")}[:optionsArg[name]]
	if name == "yamldocuments" {
		harmless[0] = str("")
	}
	if _, err := call(name, append(harmless, options)...); err != nil && !strings.Contains(err.Error(), "but there are") { // a count of names or keys
		return false
	}
	text, err := ctyjson.Marshal(options, options.Type())
	return err == nil && json.Unmarshal(text, o) == nil
}

func (o *goOptions) noEscape() bool { return o.Escape != nil && !*o.Escape }

func (o *goOptions) merge() function.MergeOptions {
	options := function.MergeOptions{
		Conflicts: o.Conflicts, Lists: o.Lists, Key: o.Key.all(), Nulls: o.Nulls, Mismatches: o.Mismatches,
		EmptyAsNull: o.EmptyAsNull, IgnoreCase: o.IgnoreCase, Depth: o.Depth, Names: o.Names, Decode: o.Decode,
		Directives: o.Directives != nil && *o.Directives, NoDirectives: o.Directives != nil && !*o.Directives,
		Lines: o.Lines, Preset: o.Preset, Order: o.Order, Tags: o.Tags, YesNo: o.YesNo, Additions: o.Additions, Ignore: o.Ignore,
	}
	for _, r := range o.Rules {
		options.Rules = append(options.Rules, function.Rule{
			Path: r.Path.many, Pattern: r.Path.one, Conflicts: r.Conflicts, Lists: r.Lists, Key: r.Key.all(), Nulls: r.Nulls, Mismatches: r.Mismatches, Objects: r.Objects,
			Additions: r.Additions, Order: r.Order,
		})
	}
	return options
}
