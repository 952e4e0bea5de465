package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
)

const usage = `hcleval evaluates the variable, locals and output blocks of HCL files, much as
Terraform does, with functions that merge, deep merge and flatten.

Usage: hcleval [flags] [FILE | DIRECTORY]...

Example, which merges two YAML files into a third:

  hcleval -raw -e 'yamlencode(deepmergewith({ decode = "yaml" }, file("base.yaml"), file("prod.yaml")))' > all.yaml

Flags:
`

// request is what the command line asks for.
type request struct {
	paths                          []string
	vars                           []string // each is name=value
	expression                     *string
	plan, json, raw, showSensitive bool
	version                        bool
}

// parseArgs writes the usage to help if it is asked for, or there is nothing to do.
func parseArgs(args []string, help io.Writer) (*request, error) {
	var r request
	flags := flag.NewFlagSet("hcleval", flag.ContinueOnError)
	flags.SetOutput(io.Discard) // it would repeat a bad argument, which may be a secret
	flags.Func("var", "set a variable, as `name=value`", func(s string) error {
		r.vars = append(r.vars, s)
		return nil
	})
	flags.Func("e", "print the value of `EXPR` instead of the outputs", func(s string) error {
		r.expression = &s
		return nil
	})
	flags.BoolVar(&r.plan, "plan", false, "treat a variable with no value as unknown")
	flags.BoolVar(&r.json, "json", false, "print JSON in the shape of terraform output -json")
	flags.BoolVar(&r.raw, "raw", false, "print one string as it is, with no quotes")
	flags.BoolVar(&r.showSensitive, "show-sensitive", false, "hide nothing, in results or in errors")
	flags.BoolVar(&r.version, "version", false, "print the version, and do nothing else")

	err := flags.Parse(args)
	// Parse stops at the first file, but more flags may follow it.
	for err == nil && flags.NArg() > 0 {
		r.paths = append(r.paths, flags.Arg(0))
		err = flags.Parse(flags.Args()[1:])
	}
	nothingToDo := err == nil && r.paths == nil && r.expression == nil && !r.version
	switch {
	case errors.Is(err, flag.ErrHelp) || nothingToDo:
		_, _ = io.WriteString(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
		return nil, cmp.Or(err, errors.New("there is nothing to evaluate: give a file, a directory or -e"))
	case err != nil && !r.mayRepeat(strings.Join(args, "")):
		return nil, errors.New(
			"a flag is unknown or malformed: see -h, and put quotes around a value that has a space in it")
	case err != nil:
		return nil, err
	case r.json && r.raw:
		return nil, errors.New("expected -json or -raw, not both")
	}
	for i, assignment := range r.vars {
		if !strings.Contains(assignment, "=") {
			return nil, fmt.Errorf("expected name=value in -var number %d", i+1)
		}
	}
	return &r, nil
}
