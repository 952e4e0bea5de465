package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// setVariables gives every variable its value, from a -var or its default.
func (e *evaluator) setVariables(assignments []string, plan bool) {
	given := map[string]string{}
	for i, assignment := range assignments {
		name, text, ok := strings.Cut(assignment, "=")
		switch {
		case !ok:
			e.fail(nil, "Invalid -var", "Expected name=value in -var number %d.", i+1)
		case e.variables[name] != nil:
			given[name] = text
		case e.hasFiles:
			e.fail(nil, "Undeclared variable", "There is a -var for %q, but no variable block of that name.", name)
		default: // with only -e, there is nowhere to declare it
			e.variables[name], given[name] = &definition{name: name}, text
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.variables)) {
		variable := e.variables[name]
		text, isGiven := given[name]
		before := len(e.diags)
		v := e.variable(variable, text, isGiven, plan)
		if variable.sensitive {
			v = v.Mark(sensitive)
		}
		if variable.sensitive && (isGiven || variable.expr != nil) {
			for _, diag := range e.diags[before:] {
				withhold(diag)
			}
		}
		e.values[variable] = v
	}
}

func (e *evaluator) variable(variable *definition, text string, isGiven, plan bool) cty.Value {
	ty, defaults := cty.DynamicPseudoType, (*typeexpr.Defaults)(nil)
	if variable.typeExpr != nil {
		var diags hcl.Diagnostics
		if ty, defaults, diags = typeexpr.TypeConstraintWithDefaults(variable.typeExpr); e.report(diags) {
			return cty.DynamicVal
		}
	}

	var v cty.Value
	switch {
	case isGiven && (variable.typeExpr == nil || ty.IsPrimitiveType()):
		v = cty.StringVal(text)
	case isGiven:
		// As in Terraform, a value of any other type is written in HCL.
		name := "<value of var." + variable.name + ">"
		expr, diags := e.parseExpression(name, text)
		if variable.sensitive {
			delete(e.snippets, name)
		}
		if e.report(diags) {
			return cty.DynamicVal
		}
		v = e.evaluate(expr, pathOf(variable))
	case variable.expr != nil:
		v = e.evaluate(variable.expr, pathOf(variable))
	case plan:
		return cty.UnknownVal(ty.WithoutOptionalAttributesDeep())
	default:
		e.fail(&variable.where, "No value for a variable", "Set %[1]q with -var %[1]s=VALUE, or pass -plan to leave it unknown.", variable.name)
		return cty.DynamicVal
	}

	if defaults != nil {
		v = defaults.Apply(v)
	}
	converted, err := convert.Convert(v, ty)
	if err != nil {
		e.fail(&variable.where, "Invalid value for a variable", "The value of %q does not fit its type: %s.", variable.name, err)
		if v.ContainsMarked() {
			withhold(e.diags[len(e.diags)-1])
		}
		return cty.DynamicVal
	}
	return converted
}
