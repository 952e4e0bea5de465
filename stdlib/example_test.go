package stdlib_test

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/ctymerge/go-cty-merge/stdlib"
)

// printValue evaluates an expression, and prints its value as JSON.
func printValue(source string, ctx *hcl.EvalContext) {
	expr, diags := hclsyntax.ParseExpression([]byte(source), "example.hcl", hcl.InitialPos)
	if diags.HasErrors() {
		panic(diags)
	}
	v, diags := expr.Value(ctx)
	if diags.HasErrors() {
		panic(diags)
	}
	text, err := ctyjson.Marshal(v, v.Type())
	if err != nil {
		panic(err)
	}
	fmt.Println(string(text))
}

func ExampleRegister() {
	ctx := &hcl.EvalContext{}
	stdlib.Register(ctx)
	printValue(`deepmerge([{ db = { host = "a" } }, { db = { port = 5432 } }])`, ctx)
	// Output: {"db":{"host":"a","port":5432}}
}

func ExampleReplaceBuiltins() {
	ctx := &hcl.EvalContext{}
	stdlib.ReplaceBuiltins(ctx)
	printValue(`merge([for text in ["{\"a\": 1}", "{\"b\": 2}"] : jsondecode(text)]...)`, ctx)
	// Output: {"a":1,"b":2}
}

func ExampleNewEvalContext() {
	printValue(`keys(flattenobjects({ db = { host = upper("a") } }))`, stdlib.NewEvalContext())
	// Output: ["db.host"]
}

func ExampleFunctions() {
	merged, err := stdlib.Functions()["mergejson"].Call([]cty.Value{cty.StringVal(`{"a": "x"}`), cty.StringVal("")})
	fmt.Println(merged.GetAttr("a").AsString(), err)
	// Output: x <nil>
}
