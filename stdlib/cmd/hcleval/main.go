// Command hcleval evaluates variable, locals and output blocks, much as
// Terraform does, with the functions of package stdlib. It is also a model for
// programs that embed them.
//
// Usage:
//
//	hcleval [-var name=value]... [-plan] [-json] [-e EXPR] [FILE | DIRECTORY]...
//
// docs/hcleval.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/hashicorp/hcl/v2"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// request is what the command line asks for.
type request struct {
	paths      []string
	vars       []string
	expression *string
	plan, json bool
}

func run(args []string, stdout, stderr io.Writer) (status int) {
	r, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 1
	}
	c := newConfig()
	text, diags := r.answer(c)
	if !diags.HasErrors() {
		if _, err := stdout.Write(text); err != nil {
			diags = diags.Append(errorAt(nil, "Cannot write the result", "%s.", err))
		}
	}
	if err := hcl.NewDiagnosticTextWriter(stderr, c.snippets, 0, false).WriteDiagnostics(diags); err != nil || diags.HasErrors() {
		return 1
	}
	return 0
}

func parseArgs(args []string, stderr io.Writer) (*request, error) {
	var r request
	flags := flag.NewFlagSet("hcleval", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		_, _ = fmt.Fprintln(stderr, "Usage: hcleval [-var name=value]... [-plan] [-json] [-e EXPR] [FILE | DIRECTORY]...")
		flags.PrintDefaults()
	}
	// These never fail, because package flag would print the value if they did.
	flags.Func("var", "set a variable, as `name=value`", func(s string) error { r.vars = append(r.vars, s); return nil })
	flags.Func("e", "print the value of `EXPR` instead of the outputs", func(s string) error { r.expression = &s; return nil })
	flags.BoolVar(&r.plan, "plan", false, "treat a variable with no value as unknown")
	flags.BoolVar(&r.json, "json", false, "print JSON in the shape of terraform output -json")

	for { // flags may follow files
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			break
		}
		r.paths, args = append(r.paths, flags.Arg(0)), flags.Args()[1:]
	}
	if len(r.paths) == 0 && r.expression == nil {
		flags.Usage()
		return nil, errors.New("nothing to evaluate")
	}
	return &r, nil
}

// answer loads the files into c, and returns the text to print.
func (r *request) answer(c *config) ([]byte, hcl.Diagnostics) {
	diags := c.load(r.paths)
	outputs := c.outputs
	if r.expression != nil {
		expr, parseDiags := c.parseExpression("<expression>", *r.expression)
		outputs, diags = map[string]*definition{"": {where: expr.Range(), expr: expr}}, diags.Extend(parseDiags)
	}
	if diags.HasErrors() {
		return nil, diags
	}

	e := newEvaluator(c)
	if e.setVariables(r.vars, r.plan); e.diags.HasErrors() {
		return nil, e.diags
	}
	results := e.results(outputs)
	switch {
	case e.diags.HasErrors():
		return nil, e.diags
	case r.json:
		return printJSON(results)
	}
	return printHCL(results), e.diags
}

func errorAt(subject *hcl.Range, summary, format string, args ...any) *hcl.Diagnostic {
	return &hcl.Diagnostic{Severity: hcl.DiagError, Subject: subject, Summary: summary, Detail: fmt.Sprintf(format, args...)}
}
