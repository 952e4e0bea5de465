package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ctymerge/go-cty-merge/function"
)

type mark string

const sensitive mark = "sensitive"

// There is one rule for secrets in diagnostics. If the input may hold one, then a
// diagnostic shows its summary and its position, and nothing else unless it is safe.

// mayHoldSecrets says so of any text with the word that marks them, even misspelt,
// however the rest of it is damaged.
var mayHoldSecrets = regexp.MustCompile(`(?i)sens[a-z]*v`).Match

// mayRepeat reports whether an error may quote a bad argument. It may not if that could
// be a stray part of a -var or of an expression.
func (r *request) mayRepeat(arg string) bool {
	return r.showSensitive || (r.vars == nil && r.expression == nil && pathOrFlag.MatchString(arg))
}

var pathOrFlag = regexp.MustCompile(`^[\pL\pN_./\\:~-]*$`)

// safe is the Extra of a diagnostic whose detail can be shown in any case.
type safe struct{}

// noteSafeCalls finds the errors of this module's functions among the diagnostics of
// an expression. They never show a marked value, but a for expression takes the
// marks off its collection, and the argument of sensitive is not marked yet.
func noteSafeCalls(diags hcl.Diagnostics, expr hcl.Expression) {
	var unmarked []hcl.Range
	_ = hclsyntax.VisitAll(expr.(hclsyntax.Expression), func(node hclsyntax.Node) hcl.Diagnostics {
		call, isCall := node.(*hclsyntax.FunctionCallExpr)
		if loop, isLoop := node.(*hclsyntax.ForExpr); isLoop {
			unmarked = append(unmarked, loop.Range())
		} else if isCall && call.Name == string(sensitive) {
			unmarked = append(unmarked, call.Range())
		}
		return nil
	})
	declarations := function.Declarations()
	for _, diag := range diags {
		call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag)
		if !ok || call.FunctionCallError() == nil {
			continue
		}
		start := cmp.Or(diag.Context, diag.Subject).Start.Byte // of the call
		if slices.ContainsFunc(declarations, func(d function.Declaration) bool { return d.Name == call.CalledFunctionName() }) &&
			!slices.ContainsFunc(unmarked, func(r hcl.Range) bool { return r.ContainsOffset(start) }) {
			diag.Extra = safe{}
		}
	}
}

var quoted = regexp.MustCompile(`".*"`)

// hide returns what may be shown of a diagnostic.
func hide(diag *hcl.Diagnostic) *hcl.Diagnostic {
	hidden := &hcl.Diagnostic{Severity: diag.Severity, Summary: quoted.ReplaceAllString(diag.Summary, "(hidden)"), Detail: diag.Detail}
	if _, isSafe := diag.Extra.(safe); !isSafe {
		hidden.Detail = "The details could show a sensitive value. Pass -show-sensitive to see them."
	}
	if at := diag.Subject; at != nil {
		hidden.Detail = fmt.Sprintf("  on %s line %d, column %d\n\n%s", at.Filename, at.Start.Line, at.Start.Column, hidden.Detail)
	}
	return hidden
}
