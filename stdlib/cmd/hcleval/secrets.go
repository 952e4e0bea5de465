package main

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ctymerge/go-cty-merge/function"
)

// A diagnostic could show a sensitive value in three ways: in its source
// snippet, in its list of the variables involved, and in its detail.

type mark string

const sensitive mark = "sensitive"

// maskSource returns a copy of source in which the arguments of sensitive(...)
// are blotted out. In a file that does not parse, a sensitive variable cannot be
// told from another, so there all literals are, if the word occurs at all.
func maskSource(source []byte, broken bool) []byte {
	masked := bytes.Clone(source)
	if !bytes.Contains(source, []byte(sensitive)) {
		return masked
	}
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos)
	literals := []hclsyntax.TokenType{hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit, hclsyntax.TokenNumberLit}
	depth := 0 // of parentheses, from those of the call on
	for i, token := range tokens {
		if depth > 0 && token.Type == hclsyntax.TokenCParen {
			depth--
		}
		if depth > 0 || (broken && slices.Contains(literals, token.Type)) {
			mask(masked, token.Range)
		}
		if token.Type == hclsyntax.TokenOParen && (depth > 0 || (i > 0 && string(tokens[i-1].Bytes) == string(sensitive))) {
			depth++
		}
	}
	return masked
}

// mask blots out part of a source, keeping its lines and byte offsets.
func mask(source []byte, part hcl.Range) {
	text := part.SliceBytes(source)
	for i, c := range text {
		if c != '\n' && c != '\r' {
			text[i] = '*'
		}
	}
}

// censor takes out of the diagnostics of expr whatever could show a sensitive
// value. HCL and most functions quote values in their errors, marked or not.
func censor(diags hcl.Diagnostics, expr hcl.Expression, ctx *hcl.EvalContext) {
	secrets, loops := findSecrets(expr, ctx)
	if len(secrets) == 0 {
		return
	}
	for _, diag := range diags {
		diag.Expression, diag.EvalContext = nil, nil
		region := *cmp.Or(diag.Context, diag.Subject, expr.Range().Ptr())
		// A for expression takes the marks off what it loops over, so inside
		// one not even our own functions know what to hide.
		inLoop := slices.ContainsFunc(loops, func(loop *hclsyntax.ForExpr) bool {
			return loop.Range().ContainsOffset(region.Start.Byte) && slices.ContainsFunc(secrets, loop.CollExpr.Range().Overlaps)
		})
		if inLoop || (slices.ContainsFunc(secrets, region.Overlaps) && !hidesSecrets(diag)) {
			withhold(diag)
		}
	}
}

// findSecrets returns where sensitive values enter expr, and its for expressions.
func findSecrets(expr hcl.Expression, ctx *hcl.EvalContext) (secrets []hcl.Range, loops []*hclsyntax.ForExpr) {
	for _, reference := range expr.Variables() {
		if v, diags := reference.TraverseAbs(ctx); !diags.HasErrors() {
			if r, err := newResult("", v); r.sensitive || err != nil {
				secrets = append(secrets, reference.SourceRange())
			}
		}
	}
	_ = hclsyntax.VisitAll(expr.(hclsyntax.Expression), func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			if node.Name == string(sensitive) {
				secrets = append(secrets, node.Range())
			}
		case *hclsyntax.ForExpr:
			loops = append(loops, node)
		}
		return nil
	})
	return secrets, loops
}

// hidesSecrets reports whether a diagnostic is the error of a function that
// never shows a marked value.
func hidesSecrets(diag *hcl.Diagnostic) bool {
	call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag)
	return ok && (call.CalledFunctionName() == "merge" ||
		slices.ContainsFunc(function.Declarations(), func(d function.Declaration) bool { return d.Name == call.CalledFunctionName() }))
}

func withhold(diag *hcl.Diagnostic) {
	diag.Expression, diag.EvalContext = nil, nil
	diag.Detail = "The details are left out, because they could show a sensitive value."
}
