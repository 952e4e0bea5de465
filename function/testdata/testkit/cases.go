package testkit

import (
	"path/filepath"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/stretchr/testify/require"
)

// Case is one case block in function/testdata. In its expressions, sensitive(v)
// marks v, unknown(v) is an unknown of v's type, and notnull(v) refines an unknown.
type Case struct {
	Name  string         `hcl:"name,label"`
	Expr  hcl.Expression `hcl:"expr"`
	Want  hcl.Expression `hcl:"want,optional"`  // the same data and marks; an unknown matches any unknown
	Exact bool           `hcl:"exact,optional"` // the types must match too
	Error []string       `hcl:"error,optional"` // the call fails, and its message holds each of these
	Hides []string       `hcl:"hides,optional"` // and none of these

	Provisional bool `hcl:"provisional,optional"` // Declaration.CallStable gives an unknown instead

	file []byte
}

// ReadCases returns the cases of every .hcl file in dir.
func ReadCases(t *testing.T, dir string) []Case {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.hcl"))
	require.NoError(t, err)
	// A wrong directory would otherwise pass, with nothing checked.
	require.NotEmpty(t, paths)

	var cases []Case
	for _, path := range paths {
		parsed, diags := hclparse.NewParser().ParseHCLFile(path)
		require.Empty(t, diags)
		var file struct {
			Cases []Case `hcl:"case,block"`
		}
		diags = gohcl.DecodeBody(parsed.Body, nil, &file)
		require.Empty(t, diags)
		for _, c := range file.Cases {
			c.file = parsed.Bytes
			cases = append(cases, c)
		}
	}
	return cases
}

// Source returns a part of the case as its file spells it.
func (c *Case) Source(node interface{ Range() hcl.Range }) string {
	return string(node.Range().SliceBytes(c.file))
}
