package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// setVariables evaluates the variables that have a -var, and the rest too if all is true.
func (e *evaluator) setVariables(assignments []string, all bool) {
	for i, assignment := range assignments {
		name, text, _ := strings.Cut(assignment, "=")
		if e.variables[name] == nil && e.hasFiles {
			e.fail(errorAt(nil, fmt.Sprintf("Undeclared variable in -var number %d", i+1),
				"There is a -var for %q, but no variable block of that name.", name))
			continue
		}
		e.given[name] = text
		if e.variables[name] == nil {
			// With only -e there is no file to declare a variable in, so -var declares it.
			e.variables[name] = &definition{name: name, isVariable: true}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.variables)) {
		if _, isGiven := e.given[name]; isGiven || all {
			e.valueOf(e.variables[name])
		}
	}
}

// variable returns the value of a variable, from its -var or its default.
func (e *evaluator) variable(variable *definition) cty.Value {
	text, isGiven := e.given[variable.name]
	ty := cty.DynamicPseudoType
	var defaults *typeexpr.Defaults
	if variable.typeExpr != nil {
		var diags hcl.Diagnostics
		ty, defaults, diags = typeexpr.TypeConstraintWithDefaults(variable.typeExpr)
		e.fail(diags...)
		if diags.HasErrors() {
			return cty.DynamicVal
		}
	}

	var v cty.Value
	switch {
	case isGiven && (variable.typeExpr == nil || ty.IsPrimitiveType()):
		v = cty.StringVal(text)
	case isGiven:
		// As in Terraform, a value of any other type is written in HCL.
		expr, diags := e.parseExpression("<value of var."+variable.name+">", text)
		e.fail(diags...)
		if diags.HasErrors() {
			return cty.DynamicVal
		}
		v = e.evaluate(variable, expr, moduleScope(variable))
	case variable.expr != nil:
		v = e.evaluate(variable, variable.expr, moduleScope(variable))
	case e.plan:
		return cty.UnknownVal(ty.WithoutOptionalAttributesDeep())
	default:
		e.fail(safeErrorAt(&variable.where, "No value for a variable",
			"Set %[1]q with -var %[1]s=VALUE, or pass -plan to leave it unknown.", variable.name))
		return cty.DynamicVal
	}

	if defaults != nil {
		v = defaults.Apply(v)
	}
	converted, err := convert.Convert(v, ty)
	if err != nil {
		e.fail(errorAt(&variable.where, "Invalid value for a variable",
			"The value of %q does not fit its type: %s.", variable.name, err))
		return cty.DynamicVal
	}
	return converted
}
