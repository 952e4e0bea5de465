package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const secretVariables = `
variable "word" {
  default   = "swordfish"
  sensitive = true
}
variable "object" {
  default   = { swordfish = "swordfish" }
  sensitive = true
}
variable "later" {
  type = string
}
`

func TestResultsHideSecrets(t *testing.T) {
	config := writeFile(t, "main.hcl", secretVariables)
	for _, expr := range []string{
		`var.word`, `"a-${var.word}"`, `{ a = [var.word], b = var.later }`, `[var.object]`, `tolist([var.object])`,
		`{ (var.word) = 1 }`, `tomap({ a = var.object, b = null })`, `[var.word, false ? [var.object] : []]`, `[var.word, slice(tolist([var.object]), 0, 0)]`,
		`flattenobjects({ a = var.object })`, `yamldecode("${var.word}: 1")`, `mergeconflicts({}, var.object, { swordfish = 1 })`,
	} {
		text := succeed(t, "-plan", "-e", expr, config)
		assert.Contains(t, text, "(sensitive value)", expr)
		assert.NotContains(t, text, "swordfish", expr)

		json := succeed(t, "-plan", "-json", "-e", expr, config)
		assert.Contains(t, json, `"sensitive": true`, expr)
		assert.NotContains(t, json, "swordfish", expr)
	}
}

func TestDiagnosticsHideSecrets(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		args   []string
	}{
		"a function that quotes its argument": {secretVariables, []string{"-e", `tonumber(var.word)`}},
		"the same, inside try":                {secretVariables, []string{"-e", `try(parseint(var.word, 10))`}},
		"a path":                              {secretVariables, []string{"-e", `file(var.word)`}},
		"a YAML anchor":                       {secretVariables, []string{"-e", `yamldecode("*${var.word}")`}},
		"a repeated key":                      {secretVariables, []string{"-e", `{ for i in [1, 2] : var.word => i }`}},
		"a loop variable":                     {secretVariables, []string{"-e", `[for k, v in var.object : v + 1]`}},
		"our own function in a loop":          {secretVariables, []string{"-e", `[for k, v in var.object : deepmergewith({ (k) = 1 })]`}},
		"a loop in a template":                {secretVariables, []string{"-e", `"%{for k, v in var.object}${tonumber(k)}%{endfor}"`}},
		"a literal in the snippet":            {"", []string{"-e", `mergeall(sensitive("swordfish"))`}},
		"a literal before a syntax error":     {"", []string{"-e", `[sensitive(upper("swordfish")) 1]`}},
		"a default of the wrong type":         {"variable \"v\" {\n type = map(number)\n default = { swordfish = [] }\n sensitive = true\n}", nil},
		"a default that fails":                {"variable \"v\" {\n default = tonumber(\"swordfish\")\n sensitive = true\n}", nil},
		"a default with a syntax error":       {"variable \"v\" {\n default = \"swordfish\n sensitive = true\n}", nil},
		"a default in single quotes":          {"variable \"v\" {\n default = 'swordfish'\n sensitive = true\n}", nil},
		"a default that holds a directive":    {"variable \"v\" {\n sensitive = true\n default = \"a%{swordfish}\"\n}", nil},
		"a misspelt default":                  {"variable \"v\" {\n dfault = \"swordfish\"\n sensitive = true\n}", nil},
		"a literal that holds a directive":    {"", []string{"-e", `sensitive /* c */ ("a%{swordfish}")`}},
		"a loop in a loop":                    {secretVariables, []string{"-e", `[for o in [var.object] : [for k, v in o : deepmergewith({ (k) = 1 })]]`}},
		"a -var that does not parse":          {"variable \"v\" {\n type = any\n sensitive = true\n}", []string{"-var", "v=swordfish"}},
		"a loop whose collection hides the mark": {secretVariables, []string{"-e",
			`[for app in [{ k = keys(var.object) }] : [for k in try(app.k, []) : deepmergewith({ conflicts = "error" }, { (k) = 1 }, { (k) = 2 })]]`}},
		"our own function inside sensitive":       {"", []string{"-e", `sensitive(deepmergewith({ swordfish = 1 }))`}},
		"our own function in a default":           {"variable \"v\" {\n default = deepmergewith({ swordfish = 1 })\n sensitive = true\n}", nil},
		"a default without its equals sign":       {"variable \"v\" {\n default { swordfish = \"swordfish\" }\n sensitive = true\n}", nil},
		"a parenthesis in single quotes":          {"", []string{"-e", `sensitive('a)swordfish')`}},
		"a secret that reads as a block":          {"locals {\n a = sensitive(1)\n swordfish {}\n}", nil},
		"a -var with a space for its equals sign": {secretVariables, []string{"-var", "word", "swordfish"}},
		"a -var with a space in it":               {secretVariables, []string{"-var", "word=a", "swordfish"}},
		"a -var with a dash after a space":        {secretVariables, []string{"-var", "word=a", "-swordfish"}},
		"a forgotten -var":                        {secretVariables, []string{"word=swordfish"}},
		"a forgotten -e":                          {"", []string{`sensitive("swordfish")`}},
		"an expression that the shell has split":  {"", []string{"-e", "sensitive(a", "swordfish"}},
		"a flag and its value in one argument":    {"", []string{`-e sensitive("swordfish")`}},
		"a misspelt sensitive":                    {"", []string{"-e", `sensitve("swordfish")`}},
		"a -var that is only a value":             {secretVariables, []string{"-var", "swordfish=="}},
		"a -var without a name":                   {"", []string{"-var", "swordfish", "-e", "1"}},
	} {
		t.Run(name, func(t *testing.T) {
			stderr := failWith(t, append(withConfig(t, c.config, c.args), "-plan")...)
			assert.Contains(t, stderr, "Error: ")
			assert.NotContains(t, stderr, "swordfish")
		})
	}
}

func TestAFileOfValuesIsNotQuoted(t *testing.T) {
	for _, name := range []string{"prod.tfvars", "prod.tfvars.json", ".env"} {
		stderr := failWith(t, writeFile(t, name, `password = "swordfish"`))
		assert.Contains(t, stderr, name)
		assert.NotContains(t, stderr, "swordfish")
	}
}

func TestDiagnosticsKeepWhatIsSafe(t *testing.T) {
	config := writeFile(t, "main.hcl", secretVariables)
	assert.Contains(t, failWith(t, config, "-e", `[var.word, tonumber("x")]`), "Invalid function argument\n\n  on <expression> line 1, column 22")
	assert.Contains(t, failWith(t, config, "-e", `mergejson([var.word])`), "at [0]: line 1, column 1")
	assert.Contains(t, failWith(t, config, "-e", `mergeall([for k, v in var.object : v])`), "at [0]: expected a map")
	assert.Contains(t, failWith(t, config, "-e", `var.later`), "-var later=VALUE")
}

func TestShowSensitiveHidesNothing(t *testing.T) {
	config := writeFile(t, "main.hcl", secretVariables)
	stderr := failWith(t, config, "-show-sensitive", "-e", `deepmergewith({ conflicts = "error" }, var.object, { (var.word) = 1 })`)
	assert.Contains(t, stderr, "at swordfish: sources 0 and 1 conflict")
	assert.Contains(t, stderr, "1: deepmergewith(")

	json := succeed(t, config, "-show-sensitive", "-json", "-e", `var.object`)
	assert.Contains(t, json, `"sensitive": true`)
	assert.Contains(t, json, `"swordfish": "swordfish"`)
}

// Each form has a hole for one value, which may go wherever that value can be quoted.
var forms = []string{
	`[@]`, `{ a = @ }`, `{ (@) = 1 }`, `{ for k in [@, @] : k => 1 }`, `[for k, v in @ : (k) + 1]`, `[for k, v in @ : v]`, `[for v in [@] : mergeall(v, 1)]`,
	`[for k, v in @ : deepmergewith({ (k) = 1 })]`, `[for v in [{ k = @ }] : [for k, w in try(v.k, []) : flatteneach({}, "${k}${w}[")]]`,
	`"%{for k, v in @}${jsondecode(k)}%{endfor}"`, `"a${@}"`, `(@)[*]`, `(@).nothing`, `{}[@]`, `(@) + 1`, `true ? (@) : [1]`, `false ? [@] : []`, `true ? null : [@]`,
	`try(@)`, `can(@)`, `tonumber(@)`, `tomap({ a = @, b = null })`, `tolist([@, null])`, `toset([@])`, `keys(@)`, `values(@)`, `lookup({}, @)`, `merge(@, {})`,
	`zipmap([@], [1])`, `regex(@, "")`, `format("%d", @)`, `file(@)`, `pow(-1, length(@) / 2)`, `jsonencode(@)`, `yamlencode(@)`, `yamldecode(@)`, `distinct([@, 1])`,
	`jsondecode(@)`, `mergejson(@)`, `yamldocuments("a: *${@}")`, `deepmergewith(@)`, `deepmergewith({ conflicts = "error" }, @, { a = 1 }, { a = @ })`,
	`mergeall([@]...)`, `mergeorigins({}, @)`, `flattenobjects(@)`, `unflattenobjects({ "${@}\\" = 1 })`, `deepcompact(@)`, `deepdefaults({}, @)`,
}

func plantedExpression(t *rapid.T, secrets ...string) string {
	expr := rapid.SampledFrom(secrets).Draw(t, "secret")
	for _, form := range rapid.SliceOfN(rapid.SampledFrom(forms), 1, 3).Draw(t, "forms") {
		expr = strings.ReplaceAll(form, "@", expr)
	}
	return expr
}

func TestASecretInAnExpressionNeverShows(t *testing.T) {
	config, failed := writeFile(t, "main.hcl", secretVariables), 0
	rapid.Check(t, func(t *rapid.T) {
		expr := plantedExpression(t, `var.word`, `var.object`, `sensitive(["swordfish"])`, `{ a = sensitive({ swordfish = 1 }) }`)
		stdout, stderr, status := hcleval(config, rapid.SampledFrom([]string{"-plan", "-json", "-raw"}).Draw(t, "flag"), "-e", expr)
		require.NotContains(t, stdout+stderr, "swordfish", expr)
		require.NotContains(t, stderr, "goroutine", expr)
		failed += status
	})
	assert.Greater(t, failed, 300)
}

func TestASecretInADamagedFileNeverShows(t *testing.T) {
	path, failed := writeFile(t, "main.hcl", ""), 0
	slips := rapid.SampledFrom([]string{"", "", `"`, "'", "=", "{", "}", "(", ")", "[", "\n", "${", "%{", "\\", "<<E\n", "/*", "#", " "})
	rapid.Check(t, func(t *rapid.T) {
		source := secretVariables + "locals {\n  a = " + plantedExpression(t, `var.word`, `sensitive("swordfish")`, `sensitive({ swordfish = 1 })`) + "\n}\n"
		for range rapid.IntRange(1, 3).Draw(t, "slips") {
			at := int(rapid.Uint32().Draw(t, "at")*2654435761>>12) % len(source)
			damaged := source[:at] + slips.Draw(t, "slip") + source[at+rapid.IntRange(0, 1).Draw(t, "cut"):]
			// What is no longer called sensitive is no longer a secret.
			if strings.Count(damaged, "sensitive") == strings.Count(source, "sensitive") {
				source = damaged
			}
		}
		require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
		_, stderr, status := hcleval("-plan", path)
		require.NotContains(t, stderr, "swordfish", source)
		failed += status
	})
	assert.Greater(t, failed, 300)
}
