package bench

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

var wholePolicies = flag.String("policies", "", "a JSON Lines `file` of whole policies, as the azurerm data source gives them, to time beside the generated ones")

// forWholePolicies runs a benchmark on each set of whole policies.
func forWholePolicies(b *testing.B, run func(b *testing.B, policies cty.Value)) {
	for _, n := range []int{3, 3000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { run(b, rowsAsValue(generateWholePolicies(n))) })
	}
	if *wholePolicies != "" {
		b.Run("corpus", func(b *testing.B) { run(b, rowsAsValue(readLines(b, *wholePolicies))) })
	}
}

func rowsAsValue(rows []map[string]string) cty.Value {
	objects := make([]cty.Value, len(rows))
	for i, row := range rows {
		attrs := vars{}
		for name, text := range row {
			attrs[name] = cty.StringVal(text)
		}
		objects[i] = cty.ObjectVal(attrs)
	}
	return cty.TupleVal(objects)
}

// object is a JSON object under construction.
type object = map[string]any

func toJSON(v any) string {
	text, _ := json.Marshal(v) // cannot fail for what the generators make
	return string(text)
}

func toValue(tb testing.TB, v any) cty.Value {
	return decodeAll(tb, []string{toJSON(v)}).Index(cty.Zero)
}

// generateWholePolicies returns about n. As in Azure's, one in four deploys a template.
func generateWholePolicies(n int) (rows []map[string]string) {
	random := rand.New(rand.NewPCG(2, uint64(n)))
	for i, parameters := range generatePolicies(n * 5 / 8) {
		conditions := make([]object, 1+random.IntN(4))
		for j := range conditions {
			conditions[j] = object{"field": sentence(random, 2), "equals": sentence(random, 1)}
		}
		then := object{"effect": "[parameters('effect')]"}
		if random.IntN(4) == 0 {
			resource := object{"name": sentence(random, 2), "properties": object{"logs": conditions, "enabled": true}}
			then["details"] = object{
				"roleDefinitionIds": []string{fmt.Sprintf("/providers/Microsoft.Authorization/roleDefinitions/%08X", random.IntN(80))},
				"deployment":        object{"template": object{"resources": slices.Repeat([]object{resource}, 1+random.IntN(4))}},
			}
		}
		name := fmt.Sprintf("%08x-%04d", random.Uint32(), i)
		rows = append(rows, map[string]string{
			"name": name, "id": "/providers/Microsoft.Authorization/policyDefinitions/" + name, "description": sentence(random, 25),
			"mode":        []string{"All", "Indexed", "Microsoft.Kubernetes.Data"}[random.IntN(3)],
			"parameters":  parameters,
			"metadata":    toJSON(object{"version": "1.0.0", "category": sentence(random, 1)}),
			"policy_rule": toJSON(object{"if": object{"allOf": conditions}, "then": then}),
		})
	}
	return rows
}

// some returns up to n different names.
func some(random *rand.Rand, n int, format string, pool int) (names []string) {
	for _, i := range random.Perm(pool)[:1+random.IntN(n)] {
		names = append(names, fmt.Sprintf(format, i))
	}
	return names
}

func generateNetworks(tb testing.TB, n int) vars {
	random := rand.New(rand.NewPCG(3, uint64(n)))
	rules := func(format string) (rules []object) {
		for _, name := range some(random, 3, format, 20) {
			rule := object{"name": name, "port": 1 + random.IntN(9000)}
			if random.IntN(2) == 0 {
				rule["sources"] = some(random, 3, "192.168.%d.0/24", 200)
			}
			rules = append(rules, rule)
		}
		return rules
	}
	networks := object{}
	for i := range n {
		subnets := object{}
		for j, name := range some(random, 8, "tier-%d", 12) {
			subnet := object{"cidr": fmt.Sprintf("10.%d.%d.0/24", i, j), "rules": rules("own-%d")}
			if random.IntN(3) == 0 {
				subnet["public"], subnet["tags"], subnet["endpoints"] = true, object{"exposure": "public"}, some(random, 2, "service-%d", 5)
			}
			subnets[name] = subnet
		}
		networks[fmt.Sprintf("network-%d", i)] = object{
			"subnets": subnets, "zones": some(random, 3, "zone-%d", 3), "rules": rules("shared-%d"),
			"endpoints": some(random, 3, "service-%d", 5), "tags": object{"team": sentence(random, 1)},
		}
	}
	return vars{"networks": toValue(tb, networks)}
}

func generateTeams(tb testing.TB, n int) vars {
	random := rand.New(rand.NewPCG(4, uint64(n)))
	teams, existing := object{}, []string{}
	for i := range n {
		team := map[string][]string{
			"projects": some(random, 3, "project-%d", 3+n), "roles": some(random, 4, "roles/custom%d", 12),
			"members": some(random, 8, "user:Member%d@example.com", 8+4*n),
		}
		if random.IntN(2) == 0 {
			team["robots"] = some(random, 2, "serviceAccount:robot%d@example.com", 2+n)
		}
		for _, member := range team["members"] {
			existing = append(existing, team["projects"][0]+" "+team["roles"][0]+" "+strings.ToLower(member))
		}
		teams[fmt.Sprintf("team-%d", i)] = team
	}
	return vars{"teams": toValue(tb, teams), "existing": toValue(tb, existing)}
}
