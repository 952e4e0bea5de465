package stdlib_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	ctyfunction "github.com/zclconf/go-cty/cty/function"
	ctystdlib "github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/ctymerge/go-cty-merge/stdlib"
)

type table = map[string]ctyfunction.Function

// goCty returns the functions that Accelerate knows, as go-cty and HCL define them.
func goCty() table {
	return table{
		"merge": ctystdlib.MergeFunc, "jsondecode": ctystdlib.JSONDecodeFunc, "jsonencode": ctystdlib.JSONEncodeFunc,
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "length": ctystdlib.LengthFunc, "lookup": ctystdlib.LookupFunc,
		"element": ctystdlib.ElementFunc, "keys": ctystdlib.KeysFunc, "values": ctystdlib.ValuesFunc, "contains": ctystdlib.ContainsFunc,
		"concat": ctystdlib.ConcatFunc, "flatten": ctystdlib.FlattenFunc, "distinct": ctystdlib.DistinctFunc, "zipmap": ctystdlib.ZipmapFunc,
		"slice": ctystdlib.SliceFunc, "setproduct": ctystdlib.SetProductFunc, "chunklist": ctystdlib.ChunklistFunc, "compact": ctystdlib.CompactFunc, "join": ctystdlib.JoinFunc, "sort": ctystdlib.SortFunc,
		"setintersection": ctystdlib.SetIntersectionFunc, "setsubtract": ctystdlib.SetSubtractFunc, "setunion": ctystdlib.SetUnionFunc,
		"tolist": ctystdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"toset":  ctystdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
		"tomap":  ctystdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	}
}

// vouchedFor returns a table with every function accelerated, whoever made it.
func vouchedFor(t *testing.T, host table) table {
	faster := stdlib.Accelerate(host)
	for name := range goCty() {
		if f, has := host[name]; has && faster[name] == f {
			var err error
			faster[name], err = stdlib.AccelerateAs(name, f)
			require.NoError(t, err)
		}
	}
	return faster
}

// onlyConverted holds the functions that have just their arguments converted faster.
var onlyConverted = []string{"chunklist", "compact", "join", "setintersection", "setsubtract", "setunion", "sort"}

// guarded returns f behind a check, which sees every call that reaches it.
func guarded(f ctyfunction.Function, check func(args []cty.Value) error) ctyfunction.Function {
	open := func(p *ctyfunction.Parameter) { p.AllowMarked = true } // f sees to the marks itself
	spec := &ctyfunction.Spec{
		Params: f.Params(), VarParam: f.VarParam(),
		Type: func(args []cty.Value) (cty.Type, error) { return cty.DynamicPseudoType, check(args) },
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return f.Call(args) },
	}
	for i := range spec.Params {
		open(&spec.Params[i])
	}
	if spec.VarParam != nil {
		open(spec.VarParam)
	}
	return ctyfunction.New(spec)
}

// call returns the source of a call, and the variables that it uses.
func (g gen) call(name string) (string, map[string]cty.Value) {
	args := g.args(name)
	variables, written := map[string]cty.Value{}, make([]string, len(args))
	for i, arg := range args {
		written[i] = "arg" + strconv.Itoa(i)
		variables[written[i]] = arg
		if g.oneIn(40) || ((name == "try" || name == "can") && g.oneIn(3)) {
			written[i] = pick(g, "nowhere", written[i]+".a", written[i]+"[0]", "[nowhere, {}, 1]")
		}
	}
	if len(args) > 0 && g.oneIn(4) {
		first := g.upTo(len(args) - 1)
		rest := cty.TupleVal(args[first:])
		variables["rest"] = pick(g, rest, rest, rest.Mark(newMark(0)), cty.UnknownVal(rest.Type()))
		written = append(written[:first], "rest...")
	}
	return name + "(" + strings.Join(written, ", ") + ")", variables
}

// observed is all that a configuration or its host can see of a call.
type observed struct {
	value cty.Value
	diags string
}

func observe(t require.TestingT, source string, functions table, variables map[string]cty.Value) (o observed) {
	expr, diags := hclsyntax.ParseExpression([]byte(source), "test", hcl.InitialPos)
	require.Empty(t, diags)
	o.value, diags = expr.Value(&hcl.EvalContext{Functions: functions, Variables: variables})
	for _, diag := range diags {
		text, _, _ := strings.Cut(diag.Error(), "\ngoroutine ") // go-cty reports a panic with its stack
		if extra, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag); ok {
			text += " in " + extra.CalledFunctionName()
		}
		o.diags += text + "\n"
	}
	return o
}

func (o observed) equals(other observed) bool {
	_, marks := o.value.UnmarkDeepWithPaths()
	_, otherMarks := other.value.UnmarkDeepWithPaths()
	return o.diags == other.diags && o.value.RawEquals(other.value) && len(marks) == len(otherMarks)
}

// requireSame also requires the same message for an error.
func requireSame(t require.TestingT, source string, host, faster table, variables map[string]cty.Value) observed {
	got := observe(t, source, faster, variables)
	var want observed
	// go-cty goes through maps in a random order, which can show in a message or in
	// whether a comparison is known.
	for range 200 {
		if want = observe(t, source, host, variables); want.equals(got) {
			return got
		}
	}
	require.Fail(t, "the call has changed", "%s with %#v\nwant %#v\n%sgot  %#v\n%s", source, variables, want.value, want.diags, got.value, got.diags)
	return got
}

func TestAReplacedBuiltinIsThatBuiltin(t *testing.T) {
	for hostName, host := range map[string]table{"go-cty": goCty(), "terraform": stdlib.Builtins()} {
		faster := vouchedFor(t, host)
		for name := range goCty() {
			t.Run(hostName+"/"+name, func(t *testing.T) {
				t.Parallel()
				asked, fast, slow := 0, 0, 0
				watched := vouchedFor(t, table{name: guarded(host[name], func([]cty.Value) error { asked++; return nil })})
				rapid.Check(t, func(t *rapid.T) {
					source, variables := gen{T: t}.call(name)
					got := requireSame(t, source, host, faster, variables)
					asked = 0
					if observe(t, source, watched, variables); asked > 0 {
						slow++
					} else if got.diags == "" && got.value.IsKnown() {
						fast++
					}
				})
				t.Logf("%d known results by the fast path, %d calls of the host", fast, slow)
				assert.True(t, fast > 150 || (slow > 150 && slices.Contains(onlyConverted, name)), "only %d calls were fast", fast)
				// can asks the host only if that differs from HCL on unknown values.
				assert.True(t, slow > 10 || name == "can", "only %d calls fell back", slow)
			})
		}
	}
}

func TestConfigurationsThatBranchOnFailure(t *testing.T) {
	variables := map[string]cty.Value{
		"object": cty.UnknownVal(cty.Object(map[string]cty.Type{"a": cty.String})),
		"secret": cty.NullVal(cty.EmptyObject).Mark("sensitive"),
	}
	twice := stdlib.Accelerate(stdlib.Accelerate(goCty()))
	for source, want := range map[string]string{
		`try(merge([], [{ port = 80 }, { port = 443 }]), "lists")`: `"lists"`,
		`can(merge({}, []))`:                  `false`,
		`keys(merge({ z = 1 }, object))`:      `["a", "z"]`,
		`merge({ z = 1 }, secret)`:            `{ z = 1 }`,
		`can(jsondecode("\ufeff{}"))`:         `false`,
		`jsondecode("[1] ]")`:                 `[1]`,
		`can(length({}))`:                     `false`,
		`can(lookup({ a = 1 }, "a", 1 + ""))`: `false`,
	} {
		assert.True(t, observe(t, want, nil, nil).equals(requireSame(t, source, goCty(), twice, variables)), source)
	}
}

func TestNestedTryEvaluatesOnce(t *testing.T) {
	evaluations := 0
	functions := stdlib.Accelerate(goCty())
	functions["counted"] = guarded(ctystdlib.UpperFunc, func([]cty.Value) error { evaluations++; return nil })
	for inner, fails := range map[string]bool{`counted("a")`: false, `counted(unknown)`: false, `counted("a").b`: true} {
		evaluations = 0
		got := observe(t, strings.Repeat("try(", 20)+inner+strings.Repeat(")", 20), functions, map[string]cty.Value{"unknown": cty.UnknownVal(cty.String)})
		assert.Equal(t, fails, got.diags != "", inner)
		assert.Equal(t, 1, evaluations, inner)
	}
}

// A fork of HCL may keep the marks of an unknown result.
func TestAttemptsThatDifferOnUnknowns(t *testing.T) {
	asked := 0
	host := table{"can": ctyfunction.New(&ctyfunction.Spec{
		Params: tryfunc.CanFunc.Params(),
		Type:   ctyfunction.StaticReturnType(cty.Bool),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			asked++
			if v, diags := customdecode.ExpressionClosureFromVal(args[0]).Value(); !diags.HasErrors() && !v.IsWhollyKnown() {
				return cty.UnknownVal(cty.Bool).WithSameMarks(v), nil
			}
			return tryfunc.CanFunc.Call(args)
		},
	})}
	faster, variables := vouchedFor(t, host), map[string]cty.Value{"secret": cty.DynamicVal.Mark("sensitive")}
	asked = 0
	assert.Equal(t, cty.True, observe(t, `can(1)`, faster, nil).value)
	assert.Zero(t, asked)
	assert.True(t, observe(t, `can(secret)`, faster, variables).value.IsMarked())
	assert.Equal(t, 1, asked)
}

func TestOptionalAttributesGoAsInGoCty(t *testing.T) {
	ty := cty.ObjectWithOptionalAttrs(map[string]cty.Type{"a": cty.String}, []string{"a"})
	host := goCty()
	faster := vouchedFor(t, host)
	for _, v := range []cty.Value{cty.NullVal(ty), cty.UnknownVal(ty)} {
		variables := map[string]cty.Value{"v": v, "list": cty.ListVal([]cty.Value{v})}
		for _, source := range []string{`tolist([v])`, `toset([v])`, `tomap({ k = v })`, `distinct([v])`, `chunklist([v], 1)`, `concat(list, list)`} {
			got := requireSame(t, source, host, faster, variables).value.Type()
			assert.True(t, got.Equals(got.WithoutOptionalAttributesDeep()), source)
		}
	}
}
