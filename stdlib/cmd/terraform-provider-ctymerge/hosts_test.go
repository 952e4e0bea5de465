package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

// translate writes a case for a real host. Each unknown value becomes the output of a
// resource, which is known only after apply.
func (c *hclCase) translate(id string) (expr, resources string) {
	declarations := newServer(function.Declarations(), false).declarations
	var write func(node hclsyntax.Expression) string
	writeCall := func(call *hclsyntax.FunctionCallExpr) string {
		var args []string
		for _, arg := range call.Args {
			args = append(args, write(arg))
		}
		name := call.Name
		d, isOurs := declarations[name]
		switch {
		case name == "unknown":
			resource := fmt.Sprintf("%s_%d", id, call.Range().Start.Byte)
			resources += fmt.Sprintf("resource \"terraform_data\" %q {\n  input = [%s]\n}\n", resource, args[0])
			return "terraform_data." + resource + ".output[0]"
		case name == "sensitive" || name == "notnull":
			name = ""
		case isOurs:
			name = "provider::ctymerge::" + name
		}
		if isOurs && firstSource(d) >= 0 && (len(args) != firstSource(d)+1 || call.ExpandFinal) {
			args = append(args[:firstSource(d):firstSource(d)], "["+strings.Join(args[firstSource(d):], ", ")+"]")
		} else if call.ExpandFinal {
			args[len(args)-1] += "..."
		}
		return name + "(" + strings.Join(args, ", ") + ")"
	}
	// write copies the source of an expression, with its outermost calls rewritten.
	write = func(node hclsyntax.Expression) (text string) {
		rest := node.Range()
		_ = hclsyntax.VisitAll(node, func(inner hclsyntax.Node) hcl.Diagnostics {
			if call, ok := inner.(*hclsyntax.FunctionCallExpr); ok && call.Range().Start.Byte >= rest.Start.Byte {
				text += c.Source(span{hcl.Range{Start: rest.Start, End: call.Range().Start}}) + writeCall(call)
				rest.Start = call.Range().End
			}
			return nil
		})
		return text + c.Source(span{rest})
	}
	expr = write(c.Expr.(hclsyntax.Expression))
	return expr, resources
}

// span is a part of a file that is no node.
type span struct{ bounds hcl.Range }

func (s span) Range() hcl.Range { return s.bounds }

// expected returns the result of a case after apply, and false if this host cannot run
// it: OpenTofu passes on no bare null, and the type of no other.
func (h *host) expected(c *hclCase) (_ cty.Value, _ hcl.Diagnostics, runs bool) {
	runs = true
	want, diags := c.evaluate(false, func(d function.Declaration, args []cty.Value) (cty.Value, error) {
		runs = runs && (h.name != "tofu" || !slices.ContainsFunc(args, cty.Value.IsNull))
		return d.Call(args)
	})
	return want, diags, runs
}

// Each result is also the argument of a resource, for which the host checks the final
// value against the planned one.
func TestCasesInRealHosts(t *testing.T) {
	cases := readCases(t)
	forEachHost(t, func(h *host) {
		config, wanted := "", map[string]cty.Value{}
		for i, c := range cases {
			if want, diags, runs := h.expected(&c); runs && c.Error == nil && !diags.HasErrors() {
				id := "case" + strconv.Itoa(i)
				expr, resources := c.translate(id)
				config += fmt.Sprintf("%sresource \"terraform_data\" %[2]q {\n  input = [%[3]s]\n}\noutput %[2]q {\n  value = [%[3]s]\n}\n", resources, id, expr)
				wanted[id] = cty.TupleVal([]cty.Value{want})
			}
		}
		require.Greater(h, len(wanted), 140)
		h.configure(config)
		outputs := h.apply()
		for id, want := range wanted {
			assert.True(h, want.RawEquals(outputs[id]), "%s: want %#v, got %#v", id, want, outputs[id])
		}
	})
}

func TestFailingCasesInRealHosts(t *testing.T) {
	cases := readCases(t)
	forEachHost(t, func(h *host) {
		config, wanted := "", map[string][]string{}
		for i, c := range cases {
			if _, diags, runs := h.expected(&c); runs && diags.HasErrors() && !strings.Contains(c.Source(c.Expr), "unknown(") {
				expr, _ := c.translate("")
				block := fmt.Sprintf(`output "case%d"`, i)
				config += block + " {\n  value = " + expr + "\n}\n"
				wanted[block] = c.errorTexts(diags)
			}
		}
		require.Greater(h, len(wanted), 50)
		h.configure(config)
		h.env = []string{showKeysVariable + "=1"}
		output, err := h.run("plan", "-json")
		require.Error(h, err)
		details := map[string]string{}
		for line := range strings.Lines(output) {
			var message struct {
				Diagnostic struct {
					Detail  string
					Snippet struct{ Context string }
				}
			}
			require.NoError(h, json.Unmarshal([]byte(line), &message), line)
			details[message.Diagnostic.Snippet.Context] += message.Diagnostic.Detail
		}
		for block, texts := range wanted {
			assert.NotEmpty(h, details[block], block)
			for _, text := range texts {
				assert.Contains(h, details[block], text, block)
			}
		}
	})
}

func TestExamplesInRealHosts(t *testing.T) {
	forEachHost(t, func(h *host) {
		examples := h.dir
		require.NoError(h, os.CopyFS(examples, os.DirFS(root+"/docs/examples")))
		applyIn := func(example string) map[string]cty.Value {
			h.dir = filepath.Join(examples, "terraform", example)
			h.must("init")
			return h.apply()
		}
		outputs := applyIn("policies")
		assert.Equal(h, 5, outputs["parameters"].LengthInt())
		assert.Equal(h, cty.StringVal("keep-logs"), outputs["contested"].Index(cty.Zero).GetAttr("winner"))
		want := fromJSON(t, `['web/CITY', 'web/DATABASE', 'web/LOG_LEVEL']`)
		assert.True(h, want.RawEquals(applyIn("layers")["variables"]))
	})
}

func TestASecretStaysOutOfErrorsAndLogs(t *testing.T) {
	forEachHost(t, func(h *host) {
		h.configure(`
variable "secret" {
  type      = map(number)
  sensitive = true
}
output "o" {
  value     = provider::ctymerge::deepmergewith({ conflicts = "error" }, [var.secret, { for key, n in var.secret : key => n + 1 }])
  sensitive = true
}`)
		dump := h.TempDir()
		h.env = []string{`TF_VAR_secret={"swordfish": 1}`, "TF_LOG_PROVIDER=trace", "TF_LOG_SDK=trace", "TF_LOG_SDK_PROTO_DATA_DIR=" + dump}
		output, err := h.run("plan")
		require.Error(h, err)
		assert.Contains(h, output, showKeysVariable)
		assert.NotContains(h, output, "swordfish")
		assert.NotContains(h, output, "tf_rpc=")
		files, err := os.ReadDir(dump)
		require.NoError(h, err)
		assert.Empty(h, files)
	})
}
