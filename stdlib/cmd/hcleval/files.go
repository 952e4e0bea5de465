package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText returns a file as UTF-8, following its byte order mark if it has one.
func readText(name string) ([]byte, error) {
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	toUTF8 := transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
	text, _, err := transform.Bytes(toUTF8, content)
	if err != nil {
		// text holds what came before the first invalid byte.
		line := 1 + bytes.Count(text, []byte("\n"))
		return nil, fmt.Errorf("%s is not UTF-8 at line %d: save it as UTF-8", name, line)
	}
	return text, nil
}

var fileSetFunc = function.New(&function.Spec{
	Params: []function.Parameter{{Name: "directory", Type: cty.String}, {Name: "pattern", Type: cty.String}},
	Type:   function.StaticReturnType(cty.Set(cty.String)),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		directory := cmp.Or(args[0].AsString(), ".")
		// Without this check, a misspelt directory would give an empty set.
		if _, err := os.ReadDir(directory); err != nil {
			return cty.NilVal, function.NewArgError(0, err)
		}
		base, pattern := doublestar.SplitPattern(path.Join(".", args[1].AsString()))
		root := os.DirFS(filepath.Join(directory, base))
		matches, err := doublestar.Glob(root, pattern, doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
		if err != nil {
			return cty.NilVal, function.NewArgError(1, err)
		}
		names := cty.NewValueSet(cty.String)
		for _, match := range matches {
			names.Add(cty.StringVal(path.Join(base, match)))
		}
		return cty.SetValFromValueSet(names), nil
	},
})
