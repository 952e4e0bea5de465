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
			name := path.Join(base, match)
			if err := checkNormalName(directory, name); err != nil {
				return cty.NilVal, function.NewArgError(0, err)
			}
			names.Add(cty.StringVal(name))
		}
		return cty.SetValFromValueSet(names), nil
	},
})

// checkNormalName fails if the name of a file would no longer find it once go-cty has
// normalised it. Some file systems take either form, and others do not.
func checkNormalName(directory, name string) error {
	normal := cty.NormalizeString(name)
	if normal == name {
		return nil
	}
	written, err := os.Stat(filepath.Join(directory, name))
	if err != nil {
		return err
	}
	if found, err := os.Stat(filepath.Join(directory, normal)); err != nil || !os.SameFile(written, found) {
		return fmt.Errorf("the name %q has decomposed accents, which a string cannot hold: rename the file in Unicode NFC form", normal)
	}
	return nil
}
