package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestMain seeds the property tests, so that every run tries the same cases.
func TestMain(m *testing.M) {
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "1500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, setting); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func hcleval(args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = run(args, &out, &errs)
	return out.String(), errs.String(), status
}

// succeed returns what a run prints, which must be no error.
func succeed(t require.TestingT, args ...string) string {
	stdout, stderr, status := hcleval(args...)
	require.Empty(t, stderr)
	require.Zero(t, status)
	return stdout
}

// failWith returns the diagnostics of a run, which must print nothing else.
func failWith(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := hcleval(args...)
	require.Empty(t, stdout)
	require.Equal(t, 1, status)
	return stderr
}

// writeFile returns the path of a new file, with forward slashes.
func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return filepath.ToSlash(path)
}

func withConfig(t *testing.T, config string, args []string) []string {
	t.Helper()
	if config == "" {
		return args
	}
	return append([]string{writeFile(t, "main.hcl", config)}, args...)
}

func TestResults(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		args   []string
		want   string
	}{
		"an expression without files": {"", []string{"-e", `mergeall([{ a = 1 }], { "b c" = [] })`}, "{\n  a = 1\n  \"b c\" = []\n}\n"},
		"a variable without files":    {"", []string{"-var", "x=a=b", "-e", "var.x"}, "\"a=b\"\n"},
		"an expression with files":    {"locals { a = 2 }", []string{"-e", "local.a * 2"}, "4\n"},
		"locals in any order": {
			"output \"z\" { value = local.a }\nlocals { a = local[\"b\"] + 1 }\nlocals { b = 1 }\noutput \"y\" { value = 0.5 }",
			nil, "y = 0.5\nz = 2\n",
		},
		"the last -var wins over the default": {`variable "x" { default = 1 }`, []string{"-var", "x=2", "-var", "x=3", "-e", "var.x"}, "\"3\"\n"},
		"a typed variable is converted":       {`variable "x" { type = number }`, []string{"-var", "x=2", "-e", "var.x"}, "2\n"},
		"a collection is written in HCL": {
			`variable "x" { type = list(object({ a = optional(number, 7) })) }`, []string{"-var", "x=[{}]", "-e", "var.x[0].a"}, "7\n",
		},
		"-plan leaves a variable unknown": {
			`variable "id" { type = string }`, []string{"-plan", "-e", "deepmerge({ a = 1 }, { id = var.id })"},
			"{\n  a = 1\n  id = (known after apply)\n}\n",
		},
		"a sensitive output":              {"output \"o\" {\n  value = 1\n  sensitive = true\n}", nil, "o = (sensitive value)\n"},
		"a YAML block scalar is a string": {"", []string{"-e", `yamldecode("|-\n  12\n")`}, "\"12\"\n"},
		"YAML with only comments is null": {"", []string{"-e", `[yamldecode("# later\n"), yamldecode("")]`}, "[\n  null,\n  null,\n]\n"},
		"a whole number keeps its digits": {"", []string{"-e", `pow(2, 70)`}, "1180591620717411303424\n"},
		"a key with a byte order mark":    {"", []string{"-e", `{ "\ufeffa" = 1 }`}, "{\n  \"\\ufeffa\" = 1\n}\n"},
		"-e evaluates only what it needs": {"variable \"unset\" {}\nlocals {\n  a = 1\n  broken = nowhere\n}", []string{"-e", "local.a"}, "1\n"},
		"-raw prints a string as it is":   {"", []string{"-raw", "-e", `"a \"b\"\n$${c}"`}, "a \"b\"\n${c}"},
		"-raw prints the only output":     {`output "o" { value = 1.5 }`, []string{"-raw"}, "1.5"},
		"-show-sensitive":                 {"", []string{"-show-sensitive", "-e", `[sensitive("s")]`}, "[\n  \"s\",\n]\n"},
		"-show-sensitive with -raw":       {"", []string{"-show-sensitive", "-raw", "-e", `sensitive("s")`}, "s"},
		"sha256":                          {"", []string{"-raw", "-e", `sha256("abc")`}, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
		"yamlencode": {
			"", []string{"-raw", "-e", `yamlencode({ on = "no", l = [{ image = "shop:1.4" }], text = "a\nb\n", v = "1.10", e = {} })`},
			"e: {}\nl:\n- image: shop:1.4\n\"on\": \"no\"\ntext: |\n  a\n  b\nv: \"1.10\"\n",
		},
		"fileset with a class that is negated": {"", []string{"-e", `fileset("..", "./**/[!a-x]aml.go")`}, "[\n  \"hcleval/yaml.go\",\n]\n"},
		"a heredoc":                            {"", []string{"-e", "<<E\na\nE"}, "\"a\\n\"\n"},
		"fileset":                              {"locals {}", []string{"-e", `fileset(".", "main*.go")`}, "[\n  \"main.go\",\n  \"main_test.go\",\n]\n"},
		"json": {
			`output "o" { value = toset([1]) }`, []string{"-json"},
			"{\n  \"o\": {\n    \"sensitive\": false,\n    \"type\": [\n      \"set\",\n      \"number\"\n    ],\n    \"value\": [\n      1\n    ]\n  }\n}\n",
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, succeed(t, withConfig(t, c.config, c.args)...)) })
	}
}

func TestErrors(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		args   []string
		want   string
	}{
		"no arguments":                   {"", nil, "Usage: hcleval"},
		"a missing file":                 {"", []string{"nowhere.hcl"}, "nowhere.hcl: no such file"},
		"a directory without HCL":        {"", []string{"."}, "has no .hcl files"},
		"a syntax error":                 {"locals {\n  a = = 1\n}", nil, "   2:   a = = 1"},
		"an empty expression":            {"", []string{"-e", ""}, "Missing expression"},
		"a cycle":                        {"locals {\n  a = local.b\n  b = local.c\n  c = local.b\n}", nil, "local.b, local.c, local.b."},
		"a local defined twice":          {"locals { a = 1 }\nlocals { a = 2 }", nil, `"a" is already defined`},
		"an undefined local":             {"", []string{"-e", "local.nope"}, "Nothing defines local.nope."},
		"a variable with no value":       {`variable "x" {}`, nil, `Set "x" with -var x=VALUE`},
		"an undeclared -var":             {"locals {}", []string{"-var", "x=1"}, `a -var for "x"`},
		"a -var of the wrong type":       {`variable "x" { type = number }`, []string{"-var", "x=a"}, "a number is required"},
		"an error in a loop, once":       {"", []string{"-e", `[for i in [1, 2] : mergeall(1)]`}, "found a number"},
		"an expression that stops short": {"", []string{"-e", "1 +"}, "line 1"},
		"YAML indented with tabs":        {"", []string{"-e", `yamldecode("a:\n\tb: 1")`}, "line 2, column 1: invalid YAML: found character that cannot start any token, such as a tab"},
		"a bad source":                   {"", []string{"-e", `mergeall([{}, "x"])`}, "1: mergeall([{}, \"x\"])\n\nInvalid value for \"sources\" parameter: at [1]"},
		"a number too long":              {"", []string{"-e", "1e99999999"}, "limit of 10,000 digits"},
		"an unused local that fails":     {"locals { broken = nowhere }", nil, "Unknown variable"},
		"carriage returns alone":         {"# c\routput \"o\" { value = 1 }\r", nil, "carriage return"},
		"a function that panics":         {"", []string{"-e", `try(pow(-1, 0.5), pow(-1, 0.5))`}, "no result for these arguments.\n\nAt least one"},
		"-raw with a secret":             {"", []string{"-raw", "-e", `yamlencode([sensitive(1)])`}, "-show-sensitive"},
		"-raw with an unknown":           {`variable "x" {}`, []string{"-raw", "-plan", "-e", `yamlencode([var.x])`}, "not known"},
		"-raw with an object":            {"", []string{"-raw", "-e", `{}`}, "yamlencode"},
		"-raw with two outputs":          {"output \"a\" { value = 1 }\noutput \"b\" { value = 1 }", []string{"-raw"}, "2 outputs"},
		"several YAML documents":         {"", []string{"-e", `yamldecode("1\n---\n2")`}, "yamldocuments"},
		"fileset in no directory":        {"", []string{"-e", `fileset("nowhere", "*")`}, "no such file"},
		"infinity":                       {"", []string{"-json", "-e", "1/0"}, "infinite"},
	} {
		t.Run(name, func(t *testing.T) {
			stderr := failWith(t, withConfig(t, c.config, c.args)...)
			assert.Contains(t, stderr, c.want)
			assert.Equal(t, 1, strings.Count(stderr, "Error: "), stderr)
			assert.NotContains(t, stderr, ".go:")
		})
	}
}

func TestValueThatSharesStructureMeetsTheLimit(t *testing.T) {
	locals := "locals { k0 = 1 }\n"
	for i := 1; i <= 40; i++ {
		locals += fmt.Sprintf("locals { k%d = [local.k%d, local.k%[2]d] }\n", i, i-1)
	}
	assert.Contains(t, failWith(t, "-e", "local.k40", writeFile(t, "big.hcl", locals)), "limit of 5,000,000 values")
}

func TestHelpHasAnExampleThatWorks(t *testing.T) {
	_, help, status := hcleval("-h")
	require.Zero(t, status)
	expr := regexp.MustCompile(`-raw -e '(.*)'`).FindStringSubmatch(help)
	require.NotNil(t, expr, help)
	t.Chdir(filepath.Dir(writeFile(t, "base.yaml", "a: 1\nb: 1")))
	require.NoError(t, os.WriteFile("prod.yaml", []byte("b: 2"), 0o600))
	assert.Equal(t, "a: 1\nb: 2\n", succeed(t, "-raw", "-e", expr[1]))
}

func TestHiddenFilesAreSkipped(t *testing.T) {
	dir := filepath.Dir(writeFile(t, ".terraform.lock.hcl", `provider "x" {}`))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.hcl"), []byte(`output "o" { value = 1 }`), 0o600))
	assert.Equal(t, "o = 1\n", succeed(t, dir))
}
