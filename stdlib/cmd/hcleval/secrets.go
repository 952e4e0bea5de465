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

// mayHoldSecrets reports whether a text has the word "sensitive", even misspelt. It
// does not parse the text, so it works however damaged the rest is.
var mayHoldSecrets = regexp.MustCompile(`(?i)sens[a-z]*v`).Match

// hidesSecrets reports whether the rule above applies to the input loaded so far.
func (r *request) hidesSecrets(c *config) bool {
	return c.mayHoldSecrets && !r.showSensitive
}

// mayRepeat reports whether an error may quote a bad argument. It may not if that could
// be a stray part of a -var or of an expression.
func (r *request) mayRepeat(arg string) bool {
	takesNoValues := r.vars == nil && r.expression == nil
	return r.showSensitive || (takesNoValues && pathOrFlag.MatchString(arg))
}

var pathOrFlag = regexp.MustCompile(`^[\pL\pN_./\\:~-]*$`)

// safe is the Extra of a diagnostic whose detail can be shown in any case.
type safe struct{}

// noteSafeCalls flags as safe the diagnostics of an expression that are errors of this
// module's functions, which never show a marked value. It passes over calls that could
// see a secret without its mark.
func noteSafeCalls(diags hcl.Diagnostics, expr hcl.Expression) {
	unmarked := unmarkedRanges(expr)
	declarations := function.Declarations()
	for _, diag := range diags {
		call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag)
		if !ok || call.FunctionCallError() == nil {
			continue
		}
		isOurs := slices.ContainsFunc(declarations, func(d function.Declaration) bool {
			return d.Name == call.CalledFunctionName()
		})
		callStart := cmp.Or(diag.Context, diag.Subject).Start.Byte
		maySeeUnmarked := slices.ContainsFunc(unmarked, func(r hcl.Range) bool { return r.ContainsOffset(callStart) })
		if isOurs && !maySeeUnmarked {
			diag.Extra = safe{}
		}
	}
}

// unmarkedRanges returns the parts of an expression in which a secret may have no
// mark. A for expression takes the marks off its collection, and the argument of
// sensitive is not marked yet.
func unmarkedRanges(expr hcl.Expression) []hcl.Range {
	var ranges []hcl.Range
	_ = hclsyntax.VisitAll(expr.(hclsyntax.Expression), func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.ForExpr:
			ranges = append(ranges, node.Range())
		case *hclsyntax.FunctionCallExpr:
			if node.Name == string(sensitive) {
				ranges = append(ranges, node.Range())
			}
		}
		return nil
	})
	return ranges
}

var quoted = regexp.MustCompile(`".*"`)

// hide returns what may be shown of a diagnostic.
func hide(diag *hcl.Diagnostic) *hcl.Diagnostic {
	hidden := &hcl.Diagnostic{
		Severity: diag.Severity,
		Summary:  quoted.ReplaceAllString(diag.Summary, "(hidden)"),
		Detail:   diag.Detail,
	}
	if _, isSafe := diag.Extra.(safe); !isSafe {
		hidden.Detail = "The details could show a sensitive value. Pass -show-sensitive to see them."
	}
	if at := diag.Subject; at != nil {
		hidden.Detail = fmt.Sprintf("  on %s line %d, column %d\n\n%s",
			at.Filename, at.Start.Line, at.Start.Column, hidden.Detail)
	}
	return hidden
}
