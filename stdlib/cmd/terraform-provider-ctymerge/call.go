package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/ctymerge/go-cty-merge/function"
)

// CallFunction passes values through go-cty's own encoding, which is the protocol's,
// so numbers, types, unknowns and refinements arrive as the host had them.
func (s *server) CallFunction(_ context.Context, request *tfprotov6.CallFunctionRequest) (response *tfprotov6.CallFunctionResponse, _ error) {
	defer func() {
		if r := recover(); r != nil {
			response = s.failure("the provider failed on these arguments, which is a bug in it", fmt.Errorf("the provider failed: %v", r), nil)
		}
	}()
	d, ok := s.declarations[request.Name]
	if !ok {
		return &tfprotov6.CallFunctionResponse{Error: &tfprotov6.FunctionError{Text: fmt.Sprintf("there is no function named %q", request.Name)}}, nil
	}
	args := make([]cty.Value, len(request.Arguments))
	for i, encoded := range request.Arguments {
		arg, err := decode(encoded, argumentType(d.Role(i)))
		if err != nil {
			return s.failure("the provider cannot decode this argument", err, &i), nil
		}
		args[i] = arg
	}

	result, err := plan(d, args)
	if err != nil {
		var at *int
		if failure, ok := errors.AsType[*function.Error](err); ok {
			at = &failure.Argument
		}
		return s.failure(withoutInput(d, args), err, at), nil
	}
	encoded, err := msgpack.Marshal(result, cty.DynamicPseudoType)
	if err != nil {
		return s.failure("the provider cannot encode the result", err, nil), nil
	}
	return &tfprotov6.CallFunctionResponse{Result: &tfprotov6.DynamicValue{MsgPack: encoded}}, nil
}

// plan returns a result whose type will still hold at apply. OpenTofu sends a null argument
// without its type, so the type of an unknown argument that may be null promises nothing.
func plan(d function.Declaration, args []cty.Value) (cty.Value, error) {
	result, err := d.CallStable(args)
	if err != nil || !slices.ContainsFunc(args, mayBecomeNull) {
		return result, err
	}
	untyped := slices.Clone(args)
	for i, arg := range args {
		if mayBecomeNull(arg) {
			untyped[i] = cty.DynamicVal
		}
	}
	return d.CallStable(untyped)
}

func mayBecomeNull(v cty.Value) bool {
	return !v.IsKnown() && v.Type() != cty.DynamicPseudoType && v.Range().CouldBeNull()
}

func decode(v *tfprotov6.DynamicValue, ty cty.Type) (cty.Value, error) {
	switch {
	case v != nil && len(v.MsgPack) > 0:
		return msgpack.Unmarshal(v.MsgPack, ty)
	case v != nil && len(v.JSON) > 0: // the protocol allows either
		return ctyjson.Unmarshal(v.JSON, ty)
	}
	return cty.NullVal(ty), nil // OpenTofu sends neither for a null
}

// hiddenKey is how package function writes what it must not show.
const hiddenKey = "(sensitive)"

// failure gives the full error if keys may be shown, and otherwise the safe text.
func (s *server) failure(safe string, full error, argument *int) *tfprotov6.CallFunctionResponse {
	failure := &tfprotov6.FunctionError{Text: full.Error()}
	if !s.showKeys && safe != failure.Text {
		hidden := "Details are hidden"
		if strings.Contains(safe, hiddenKey) {
			hidden = "Each ? is a key or a value, hidden"
		}
		// Nothing here need be sensitive, so the text must not say that it is.
		failure.Text = fmt.Sprintf("%s. %s because a provider cannot tell what is sensitive. To see all, set %s=1",
			strings.ReplaceAll(safe, hiddenKey, "?"), hidden, showKeysVariable)
	}
	if argument != nil {
		failure.FunctionArgument = new(int64(*argument))
	}
	return &tfprotov6.CallFunctionResponse{Error: failure}
}

// withoutInput returns the error of a call that has failed, with nothing in it of the
// sources. The host has taken off their marks, so any of them may be a secret. A
// function hides whatever is marked, so it is enough to mark them and ask again.
func withoutInput(d function.Declaration, args []cty.Value) string {
	type secret struct{}
	marked := slices.Clone(args)
	for i := range marked {
		if !d.Role(i).Steers() {
			marked[i] = marked[i].Mark(secret{})
		}
	}
	if _, err := d.CallStable(marked); err != nil {
		return err.Error()
	}
	return "the call failed"
}
