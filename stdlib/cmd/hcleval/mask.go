package main

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maskSource returns a copy of source for diagnostics to quote, in which the
// arguments of sensitive(...) and the defaults of sensitive variables are
// blotted out. broken says that it has syntax errors.
func maskSource(source []byte, parsed *hcl.File, broken bool) []byte {
	masked := bytes.Clone(source)
	if !bytes.Contains(source, []byte(sensitive)) {
		return masked
	}
	maskCalls(source, masked)
	if broken {
		maskBrokenVariables(source, masked)
	} else if body, ok := parsed.Body.(*hclsyntax.Body); ok {
		maskVariables(body, masked)
	}
	return masked
}

// maskCalls goes by tokens, which are there even if the source does not parse.
func maskCalls(source, masked []byte) {
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos)
	tokens = slices.DeleteFunc(tokens, func(t hclsyntax.Token) bool {
		return t.Type == hclsyntax.TokenComment || t.Type == hclsyntax.TokenNewline
	})
	depth := 0 // of parentheses, from those of the call on
	for i, token := range tokens {
		if depth > 0 && token.Type == hclsyntax.TokenCParen {
			depth--
		}
		if depth > 0 {
			mask(token.Range.SliceBytes(masked))
		}
		if token.Type == hclsyntax.TokenOParen && (depth > 0 || (i > 0 && string(tokens[i-1].Bytes) == string(sensitive))) {
			depth++
		}
	}
}

// maskVariables takes any argument that could be a misspelt default for one.
func maskVariables(body *hclsyntax.Body, masked []byte) {
	for _, block := range body.Blocks {
		flag, isSensitive := block.Body.Attributes[string(sensitive)]
		if isSensitive {
			_ = gohcl.DecodeExpression(flag.Expr, nil, &isSensitive) // it stays true if that fails
		}
		if !isSensitive || block.Type == "output" || block.Type == "locals" {
			continue
		}
		for name, attr := range block.Body.Attributes {
			if name != "type" && name != "description" && attr != flag {
				mask(attr.Expr.Range().SliceBytes(masked))
			}
		}
	}
}

var (
	blockStart = regexp.MustCompile(`(?m)^[ \t]*(?:(variable)[ \t]+[^=\n{]*|locals[ \t]*|output[ \t]+[^=\n{]*)\{`)
	argument   = regexp.MustCompile(`(?m)^[ \t]*(?:(?:default|type|description|sensitive)[ \t]*=|\}[ \t\r]*$)?(.*)$`)
)

// maskBrokenVariables goes by lines, since the syntax error may be in the secret
// itself. It masks each variable block in which the word sensitive occurs.
func maskBrokenVariables(source, masked []byte) {
	starts := blockStart.FindAllSubmatchIndex(source, -1)
	for i, start := range starts {
		from, to := start[1], len(source)
		if i+1 < len(starts) {
			to = starts[i+1][0]
		}
		if isVariable := start[2] >= 0; isVariable && bytes.Contains(source[from:to], []byte(sensitive)) {
			for _, line := range argument.FindAllSubmatchIndex(source[from:to], -1) {
				mask(masked[from+line[2] : from+line[3]])
			}
		}
	}
}

// mask blots out text, keeping its lines and byte offsets.
func mask(text []byte) {
	for i, c := range text {
		if c != '\n' && c != '\r' {
			text[i] = '*'
		}
	}
}
