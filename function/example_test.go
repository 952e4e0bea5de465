package function_test

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/ctymerge/go-cty-merge/function"
)

// fromJSON makes the input of an example.
func fromJSON(text string) cty.Value {
	v, err := function.JSONDecode(cty.StringVal(text))
	if err != nil {
		panic(err)
	}
	return v
}

// printJSON prints the result of an example, or its error.
func printJSON(v cty.Value, err error) {
	var text []byte
	if err == nil {
		text, err = ctyjson.Marshal(v, v.Type())
	}
	if err != nil {
		text = []byte("error: " + err.Error())
	}
	fmt.Println(string(text))
}

func ExampleMergeAll() {
	printJSON(function.MergeAll(fromJSON(`[{"a": 1}, null, {"b": 2}]`), fromJSON(`{"a": 3}`)))
	printJSON(function.MergeAll(fromJSON(`[{}, ["x"]]`)))
	// Output:
	// {"a":3,"b":2}
	// error: at [1][0]: expected a map, an object or a list of them, but found a string
}

func ExampleMergeJSON() {
	printJSON(function.MergeJSON(cty.StringVal(`{"a": 1}`), cty.StringVal(""), cty.StringVal(`{"b": 2}`)))
	// Output: {"a":1,"b":2}
}

func ExampleJSONDecode() {
	printJSON(function.JSONDecode(cty.StringVal(`{"id": 9007199254740993}`)))
	printJSON(function.JSONDecode(cty.StringVal("{\n  \"id\": ")))
	// Output:
	// {"id":9007199254740993}
	// error: line 2, column 9: invalid JSON: the text ends before a whole value
}

func ExampleDeepMerge() {
	printJSON(function.DeepMerge(fromJSON(`{"db": {"host": "a", "port": 1}}`), fromJSON(`{"db": {"port": 2}}`)))
	// Output: {"db":{"host":"a","port":2}}
}

func ExampleDeepMergeWith() {
	options := function.MergeOptions{
		Nulls: function.NullsDelete,
		Rules: []function.Rule{{Path: []string{"**", "ports"}, Lists: function.ListsUnion}},
	}
	printJSON(function.DeepMergeWith(options,
		fromJSON(`{"web": {"ports": [80], "debug": true}}`),
		fromJSON(`{"web": {"ports": [80, 443], "debug": null}}`)))
	// Output: {"web":{"ports":[80,443]}}
}

func ExampleMergeConflicts() {
	printJSON(function.MergeConflicts(function.MergeOptions{}, fromJSON(`[{"db": {"port": 1}}, {"db": {"port": 2}}]`)))
	// Output: [{"overridden":[0],"path":["db","port"],"winner":1}]
}

func ExampleMakeDeepMergeFunc() {
	appending := function.MakeDeepMergeFunc(function.MergeOptions{Lists: function.ListsAppend})
	printJSON(appending.Call([]cty.Value{fromJSON(`{"zones": ["a"]}`), fromJSON(`{"zones": ["b"]}`)}))
	// Output: {"zones":["a","b"]}
}

func ExampleFlattenObjects() {
	options := function.FlattenOptions{Lists: function.FlattenListsBrackets}
	printJSON(function.FlattenObjects(fromJSON(`{"hosts": [{"name": "a"}]}`), options))
	// Output: {"hosts[0].name":"a"}
}

func ExampleUnflattenObjects() {
	options := function.FlattenOptions{Separator: "__", Lists: function.FlattenListsIndex}
	printJSON(function.UnflattenObjects(fromJSON(`{"hosts__0__name": "a"}`), options))
	// Output: {"hosts":[{"name":"a"}]}
}

func ExampleFlattenEach() {
	networks := fromJSON(`{"core": {"subnets": {"app": 24}}}`)
	printJSON(function.FlattenEach(networks, cty.StringVal("*.subnets.*"), function.EachOptions{Separator: "/"}))
	// Output: {"core/app":{"keys":["core","app"],"value":24}}
}

func ExampleDeclarations() {
	for _, d := range function.Declarations() {
		if d.Name == "deepmergewith" {
			printJSON(d.Call([]cty.Value{fromJSON(`{"conflicts": "first"}`), fromJSON(`[{"a": 1}, {"a": 2}]`)}))
		}
	}
	// Output: {"a":1}
}
