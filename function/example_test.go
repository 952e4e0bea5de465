package function_test

import (
	"errors"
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

func ExampleMergeOrigins() {
	options := function.MergeOptions{Decode: function.FormatYAML, Names: []string{"base.yaml", "prod.yaml"}}
	printJSON(function.MergeOrigins(options, cty.StringVal("db: {host: a, port: 1}"), cty.StringVal("db: {port: 2}")))
	// Output: {"db":{"host":"base.yaml","port":"prod.yaml"}}
}

func ExampleDeepDefaults() {
	printJSON(function.DeepDefaults(fromJSON(`[{"name": "a"}, {"name": "b", "mtu": 9000}]`), fromJSON(`{"*": {"mtu": 1500}}`)))
	// Output: [{"mtu":1500,"name":"a"},{"mtu":9000,"name":"b"}]
}

func ExampleDeepCompact() {
	printJSON(function.DeepCompact(fromJSON(`{"id": 1, "note": "", "tags": {"a": null}}`), function.CompactOptions{Empty: true}))
	// Output: {"id":1}
}

func ExampleYAMLDocuments() {
	printJSON(function.YAMLDocuments(cty.StringVal("on: push\n---\nmode: 0400\n---\n")))
	// Output: [{"on":"push"},{"mode":256}]
}

func ExampleNewDeepMerge() {
	appending, err := function.NewDeepMerge(function.MergeOptions{Lists: function.ListsAppend})
	if err != nil {
		panic(err)
	}
	printJSON(appending.Call([]cty.Value{fromJSON(`{"l": [1]}`), fromJSON(`{"l": [2]}`)}))
	// Output: {"l":[1,2]}
}

func ExampleError() {
	files := []string{"base.json", "eu.json"}
	_, err := function.DeepMergeWith(function.MergeOptions{Conflicts: function.ConflictsError}, fromJSON(`[{"port": 1}, {"port": 2}]`))
	if failure, ok := errors.AsType[*function.Error](err); ok {
		fmt.Println(failure.Kind, "between", files[failure.Sources[0]], "and", files[failure.Sources[1]])
	}
	// Output: conflict between base.json and eu.json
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

func ExampleDeepDiff() {
	printJSON(function.DeepDiff(function.MergeOptions{}, fromJSON(`{"db": {"port": 1}}`), fromJSON(`{"db": {"port": 2}}`)))
	// Output: [{"after":2,"before":1,"change":"changed","path":["db","port"]}]
}

func ExampleDeepSet() {
	printJSON(function.DeepSet(fromJSON(`{"pods": [{}, {}]}`), fromJSON(`{"pods[*].pull": "Always"}`)))
	// Output: {"pods":[{"pull":"Always"},{"pull":"Always"}]}
}
