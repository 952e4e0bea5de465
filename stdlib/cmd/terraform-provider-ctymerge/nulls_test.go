package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/ctymerge/go-cty-merge/function"
)

func TestANullBesideOtherSourcesIsNeverLost(t *testing.T) {
	forEachHost(t, func(h *host) {
		h.configure(`output "o" { value = provider::ctymerge::deepmerge({ a = 1 }, try({}.overrides, null)) }`)
		output, err := h.run("plan")
		require.Error(h, err)
		assert.Contains(h, output, "Too many function arguments")

		h.configure(`output "o" { value = provider::ctymerge::deepmerge([{ a = 1 }, try({}.overrides, null)]).a }`)
		assert.True(h, cty.NumberIntVal(1).RawEquals(h.apply()["o"]))

		h.configure(`output "o" { value = provider::ctymerge::yamldocuments(null) }`)
		output, err = h.run("plan")
		require.Error(h, err)
		assert.Regexp(h, `but\s+found\s+null`, output)
	})
}

// The manual says what is left of that in OpenTofu, and how to write it safely.
func TestABareNullAsAValue(t *testing.T) {
	forEachHost(t, func(h *host) {
		h.configure(`
locals { config = {} }
output "bare" { value = provider::ctymerge::deepdefaults(try(local.config.db, null), { a = 1 }) }
output "safe" { value = provider::ctymerge::deepdefaults(provider::ctymerge::deepmerge([try(local.config.db, null)]), { a = 1 }) }
output "options" { value = provider::ctymerge::deepmergewith(provider::ctymerge::deepmerge([try(local.config.db, null)]), [{ a = 1 }]) }`)
		outputs := h.apply()
		want := fromJSON(t, `{'a': 1}`)
		assert.True(h, want.RawEquals(outputs["safe"]))
		assert.True(h, want.RawEquals(outputs["options"]))
		assert.Equal(h, h.name == "tofu", outputs["bare"].IsNull(), "%#v", outputs["bare"])
	})
}

// callsOnUnknowns has every function, with an unknown at each place where data can stand.
// MAP and TEXT may become null. FULL is a text that does not, since some need one.
var callsOnUnknowns = []string{
	`mergeall(MAP)`, `mergeall([MAP])`, `mergeall([MAP, MAP])`, `mergeall([{ b = 1 }, MAP])`,
	`deepmerge(MAP)`, `deepmerge([MAP, tomap({ b = "y" })])`, `deepmerge([{ m = MAP }, { m = MAP }])`,
	`deepmergewith({}, MAP)`, `deepmergewith({ decode = "yaml" }, TEXT)`, `deepmergewith({ nulls = "delete" }, [{ m = { a = "y" } }, { m = MAP }])`,
	`mergeconflicts({}, MAP)`, `mergeconflicts({}, [MAP, MAP])`, `mergeorigins({}, MAP)`, `mergeorigins({}, [{ m = MAP }])`,
	`mergejson(TEXT)`, `mergejson([TEXT, "{}"])`, `jsondecode(FULL)`, `yamldocuments(FULL)`,
	`deepdiff({}, MAP, {})`, `deepdiff({}, {}, { m = MAP })`, `deepset(MAP, {})`, `deepset(MAP, { b = "y" })`, `deepset({}, MAP)`,
	`deepdefaults(MAP, {})`, `deepdefaults(MAP, tomap({ b = "y" }))`, `deepdefaults({}, MAP)`, `deepdefaults(TEXT, "d")`, `deepdefaults({ m = MAP }, { m = { b = 1 } })`,
	`deepcompact(MAP)`, `deepcompact(TEXT)`, `deepcompact(LIST)`, `deepcompact({ m = MAP }, { empty = true })`,
	`flattenobjects(MAP)`, `flattenobjects([MAP])`, `unflattenobjects(MAP)`, `flatteneach(MAP, "*")`, `flatteneach(LIST, "*")`,
}

// Each result is the argument of a resource, for which the host checks the final value
// against the planned one.
func TestUnknownsThatBecomeNullEmptyOrFull(t *testing.T) {
	for _, d := range function.Declarations() {
		require.True(t, slices.ContainsFunc(callsOnUnknowns, func(call string) bool { return strings.HasPrefix(call, d.Name+"(") }), d.Name)
	}
	outcomes := map[string]string{
		"null":  `{ map = true ? null : tomap({ a = "x" }), list = true ? null : tolist(["x"]), text = tostring(null), full = "null" }`,
		"empty": `{ map = true ? {} : tomap({ a = "x" }), list = true ? [] : tolist(["x"]), text = "", full = "{}" }`,
		"full":  `{ map = tomap({ a = "x" }), list = tolist(["x"]), text = "{\"a\": 1}", full = "{\"a\": 1}" }`,
	}
	forEachHost(t, func(h *host) {
		var config strings.Builder
		for outcome, input := range outcomes {
			fmt.Fprintf(&config, "resource \"terraform_data\" \"%s_input\" {\n  input = %s\n}\n", outcome, input)
			at := func(from string) *strings.Replacer {
				return strings.NewReplacer("MAP", from+".map", "LIST", from+".list", "TEXT", from+".text", "FULL", from+".full")
			}
			for i, call := range callsOnUnknowns {
				id := outcome + strconv.Itoa(i)
				planned := at("terraform_data." + outcome + "_input.output").Replace(call)
				fmt.Fprintf(&config, "resource \"terraform_data\" %q {\n  input = [provider::ctymerge::%s]\n}\n", id, planned)
				fmt.Fprintf(&config, "output %q {\n  value = [terraform_data.%[1]s.output[0], provider::ctymerge::%s]\n}\n", id, at(input).Replace(call))
			}
		}
		h.configure(config.String())
		outputs := h.apply()
		require.Len(h, outputs, len(outcomes)*len(callsOnUnknowns))
		for id, pair := range outputs {
			results := pair.AsValueSlice()
			assert.True(h, results[0].RawEquals(results[1]), "%s: %#v after an unknown, and %#v without", id, results[0], results[1])
		}
	})
}
