// Command hcleval evaluates variable, locals and output blocks, much as
// Terraform does, with the functions of package stdlib. It is also a model for
// programs that embed them.
//
// Usage:
//
//	hcleval [-var name=value]... [-e EXPR] [-plan] [-json | -raw] [-show-sensitive] [FILE | DIRECTORY]...
//
// docs/hcleval.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime/debug"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (status int) {
	r, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	}
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "Error: %s.\n", err)
		return 1
	}
	if r.version {
		_, _ = fmt.Fprintln(stdout, "hcleval", version())
		return 0
	}
	c := newConfig()
	text, diags := r.answer(c)
	if !diags.HasErrors() {
		if _, err := stdout.Write(text); err != nil {
			diags = diags.Append(safeErrorAt(nil, "Cannot write the result", "%s.", err))
		}
	}
	err = writeDiagnostics(stderr, diags, c.files, r.hidesSecrets(c))
	if err != nil || diags.HasErrors() {
		return 1
	}
	return 0
}

// version returns what Go recorded: that of the module, or one made from the commit of a clone.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" {
		return "(devel)"
	}
	return info.Main.Version
}

// answer loads the files into c, and returns the text to print.
func (r *request) answer(c *config) ([]byte, hcl.Diagnostics) {
	diags := c.load(r.paths, r.mayRepeat)
	if r.expression != nil {
		expr, parseDiags := c.parseExpression("<expression>", *r.expression)
		diags = diags.Extend(parseDiags)
		// The expression replaces the outputs, as one output without a name.
		c.outputs = map[string]*definition{"": {where: expr.Range(), expr: expr}}
	}
	if diags.HasErrors() {
		return nil, diags
	}

	results, diags := r.evaluate(c, func(v cty.Value) cty.Value { return v.Mark(sensitive) })
	if diags.HasErrors() && r.showSensitive {
		// Functions keep marked values out of their errors, so try again with none.
		results, diags = r.evaluate(c, func(v cty.Value) cty.Value { return v })
	}
	switch {
	case diags.HasErrors():
		return nil, diags
	case r.json:
		return printJSON(results, r.hidesSecrets(c))
	case r.raw:
		return printRaw(results)
	}
	return printHCL(results), diags
}

// evaluate returns the outputs in order of name. Without -e it evaluates everything,
// so that no error goes unnoticed.
func (r *request) evaluate(c *config, markSensitive func(cty.Value) cty.Value) ([]result, hcl.Diagnostics) {
	e := newEvaluator(c, r.plan, markSensitive)
	evaluateAll := r.expression == nil
	e.setVariables(r.vars, evaluateAll)
	if e.diags.HasErrors() {
		return nil, e.diags
	}
	if evaluateAll {
		for _, name := range slices.Sorted(maps.Keys(c.locals)) {
			e.valueOf(c.locals[name])
		}
	}
	var results []result
	for _, name := range slices.Sorted(maps.Keys(c.outputs)) {
		v := e.valueOf(c.outputs[name])
		result, err := newResult(name, v)
		if err == nil && result.sensitive && r.showSensitive {
			result, err = result.revealed()
		}
		if err != nil {
			e.fail(safeErrorAt(&c.outputs[name].where, "Cannot print a value", "It %s.", err))
		}
		results = append(results, result)
	}
	return results, e.diags
}
