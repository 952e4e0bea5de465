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
	expr = c.Source(c.Expr)
	_ = hclsyntax.VisitAll(c.Expr.(hclsyntax.Expression), func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && call.Name == "unknown" {
			name := fmt.Sprintf("%s_%d", id, call.Range().Start.Byte)
			resources += fmt.Sprintf("resource \"terraform_data\" %q {\n  input = [%s]\n}\n", name, c.Source(call.Args[0]))
			expr = strings.Replace(expr, c.Source(call), "terraform_data."+name+".output[0]", 1)
		}
		return nil
	})
	var renames []string
	for _, d := range slices.Backward(function.Declarations()) { // so that unflattenobjects comes before its ending
		renames = append(renames, d.Name+"(", "provider::ctymerge::"+d.Name+"(")
	}
	replacer := strings.NewReplacer(append(renames, "sensitive(", "(", "notnull(", "(", "unknown(", "(")...)
	return replacer.Replace(expr), replacer.Replace(resources)
}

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
			if _, _, runs := h.expected(&c); runs && c.Error != nil && !strings.Contains(c.Source(c.Expr), "unknown(") {
				expr, _ := c.translate("")
				block := fmt.Sprintf(`output "case%d"`, i)
				config, wanted[block] = config+block+" {\n  value = "+expr+"\n}\n", c.Error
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
  value     = provider::ctymerge::deepmergewith({ conflicts = "error" }, var.secret, { for key, n in var.secret : key => n + 1 })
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

// The manual says that OpenTofu does not call the provider at all for a bare null.
func TestBareNull(t *testing.T) {
	forEachHost(t, func(h *host) {
		h.configure(`
output "bare" { value = provider::ctymerge::mergeall({ a = 1 }, null) }
output "listed" { value = length(provider::ctymerge::mergeall({ a = 1 }, [null])) }
output "typed" { value = length(provider::ctymerge::mergeall({ a = 1 }, tomap(null))) }`)
		plan := h.must("plan")
		assert.Equal(h, h.name == "tofu", strings.Contains(plan, "(known after apply)"), plan)
		assert.Regexp(h, `listed += 1\s+\+ typed += 1`, plan)
	})
}
