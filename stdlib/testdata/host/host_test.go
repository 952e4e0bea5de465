// Package host embeds the library from a module of its own, as OpenTofu, tflint and
// Packer do: with a plain map of functions, of which it also exports the signatures.
package host

import (
	"errors"
	"maps"
	"os/exec"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	ctymerge "github.com/ctymerge/go-cty-merge/function"
	mergelib "github.com/ctymerge/go-cty-merge/stdlib"
)

type table = map[string]function.Function

// tables returns the functions for signatures, and those for evaluation. The error
// of a call that fails also goes to failed.
func tables(t *testing.T, failed func(*ctymerge.Error)) (plain, fast table) {
	plain = table{
		"merge":     stdlib.MergeFunc,
		"keys":      stdlib.KeysFunc,
		"deepmerge": stdlib.UpperFunc, // a name that the host had first
	}
	fast = mergelib.Accelerate(plain)

	layers, err := ctymerge.NewDeepMerge(ctymerge.MergeOptions{Conflicts: ctymerge.ConflictsError, Lists: ctymerge.ListsAppend})
	if err != nil {
		t.Fatal(err)
	}
	layers.Name = "layers"
	for _, d := range append(ctymerge.Declarations(), layers) {
		call := d.Call
		d.Call = func(args []cty.Value) (cty.Value, error) {
			result, err := call(args)
			if failure, ok := errors.AsType[*ctymerge.Error](err); ok {
				failed(failure)
			}
			return result, err
		}
		plain["ctymerge::"+d.Name], fast["ctymerge::"+d.Name] = d.Func, mergelib.Bind(d)
	}
	return plain, fast
}

func evaluate(source string, functions table) (string, hcl.Diagnostics) {
	expr, _ := hclsyntax.ParseExpression([]byte(source), "main.hcl", hcl.InitialPos)
	ctx := &hcl.EvalContext{Functions: maps.Clone(functions)}
	mergelib.Register(ctx)
	v, diags := expr.Value(ctx)
	text, _ := ctyjson.Marshal(v, v.Type())
	return string(text), diags
}

func TestBothTablesGiveTheSameResults(t *testing.T) {
	plain, fast := tables(t, nil)
	for source, want := range map[string]string{
		`keys(merge([{ a = 1 }, { b = 2 }]...))`:       `["a","b"]`,
		`ctymerge::deepmerge([{ a = { b = 1 } }, {}])`: `{"a":{"b":1}}`,
		`ctymerge::layers({ l = [1] }, { l = [2] })`:   `{"l":[1,2]}`,
		`deepmerge("own")`:                             `"OWN"`,
		`mergeall([{ a = 1 }])`:                        `{"a":1}`,
	} {
		for _, functions := range []table{plain, fast} {
			if got, diags := evaluate(source, functions); got != want {
				t.Errorf("%s gave %s, not %s: %v", source, got, want, diags)
			}
		}
	}
	if fast["merge"] == plain["merge"] || fast["merge"].Description() != plain["merge"].Description() {
		t.Error("merge is not accelerated, or has lost its description")
	}
}

func TestSignaturesCanBeExported(t *testing.T) {
	plain, _ := tables(t, nil)
	for name, f := range plain {
		params := f.Params()
		if rest := f.VarParam(); rest != nil {
			params = append(params, *rest)
		}
		var types []cty.Type
		for _, p := range params {
			types = append(types, p.Type)
		}
		result, err := f.ReturnType(types)
		if _, marshalErr := cty.Tuple(append(types, result)).MarshalJSON(); err != nil || marshalErr != nil {
			t.Errorf("%s: %v, %v", name, err, marshalErr)
		}
	}
}

func TestAnErrorNamesItsSources(t *testing.T) {
	files, blamed := []string{"base.yaml", "eu.yaml", "prod.yaml"}, ""
	_, fast := tables(t, func(failure *ctymerge.Error) { blamed = files[failure.Sources[0]] + " " + files[failure.Sources[1]] })
	_, diags := evaluate(`ctymerge::layers([{ a = 1 }, {}], { a = 2 })`, fast)
	if blamed != "base.yaml prod.yaml" || len(diags) != 1 || diags[0].Subject.Start.Column != 35 {
		t.Errorf("blamed %q, with %v", blamed, diags)
	}
}

func TestTheHostsModulesDoNotChange(t *testing.T) {
	output, err := exec.Command("go", "list", "-m", "all").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, kept := range []string{"hashicorp/hcl/v2 v2.23.0", "zclconf/go-cty v1.17.0", "stretchr/testify v1.7.2", "x/text v0.11.0"} {
		if !strings.Contains(string(output), kept+"\n") {
			t.Errorf("the host no longer has %s", kept)
		}
	}
	for _, absent := range []string{"go-cty-funcs", "go-cty-yaml", "doublestar v1", "mergo", "json-patch", "grpc", "k8s.io"} {
		if strings.Contains(string(output), absent) {
			t.Errorf("the host now has %s", absent)
		}
	}
}
