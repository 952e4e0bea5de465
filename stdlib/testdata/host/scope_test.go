package host

import (
	"maps"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	mergelib "github.com/ctymerge/go-cty-merge/stdlib"
)

// plainTable makes the functions anew, as OpenTofu does for each scope.
func plainTable() map[string]function.Function {
	return table{
		"merge":  stdlib.MergeFunc,
		"lookup": stdlib.LookupFunc.WithNewDescriptions("Its own.", make([]string, 3)),
		"length": stdlib.LengthFunc.WithNewDescriptions("Its own.", make([]string, 1)),
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"tomap":  stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
		"toset":  stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	}
}

// vouched is made once, because AccelerateAs runs samples.
var vouched = sync.OnceValue(func() map[string]function.Function {
	plain := plainTable()
	fast := map[string]function.Function{}
	for _, name := range []string{"length", "lookup", "tolist", "tomap", "toset"} {
		f, err := mergelib.AccelerateAs(name, plain[name])
		if err != nil {
			panic(err) // it is not what we took it for
		}
		fast[name] = f
	}
	return fast
})

func scopeTable() map[string]function.Function {
	table := plainTable()
	maps.Copy(table, mergelib.Accelerate(table)) // in place, for a templatefile that holds this map
	maps.Copy(table, vouched())
	return table // new descriptions come after this
}

func TestATableForEachScope(t *testing.T) {
	const source = `length(toset(tolist(lookup(tomap(merge({ a = [1, 1] }, { b = [2, 3] })), "b", [0, 0]))))`
	for range 3 {
		functions := scopeTable()
		for name, f := range functions {
			if f == plainTable()[name] {
				t.Errorf("%s is not accelerated", name)
			}
			functions[name] = f.WithNewDescriptions("The host's own words.", make([]string, len(f.Params())))
		}
		if got, diags := evaluate(source, functions); got != "2" {
			t.Errorf("got %s: %v", got, diags)
		}
	}
}

func TestTheManualShowsThisCode(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/builtins.md")
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile("scope_test.go")
	if err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile("(?s)```go\r?\n(// vouched .*?)```").FindSubmatch(manual)
	if shown == nil || !strings.Contains(string(code), string(shown[1])) {
		t.Error("the manual's table for each scope is not the one in this file")
	}
}
