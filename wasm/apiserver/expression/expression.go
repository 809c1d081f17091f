// Package expression runs the CEL of function-auto-ready and function-sequencer. It is in the API server's module so
// that cel-go is compiled once, and has a binary of its own so that a render loads none of Kubernetes.
package expression

import (
	"encoding/json"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/lru"
)

const cachedPrograms = 200

// Source is an expression, over "object" as auto-ready has it, or over a "request" as the sequencer has it.
type Source struct {
	Over string `json:"over"`
	Text string `json:"text"`
}

// Compiled has either the stage that failed and its error, or the expression's type.
type Compiled struct {
	Stage string `json:"stage,omitempty"`
	Error string `json:"error,omitempty"`
	Type  string `json:"type,omitempty"`
	// Reads has the variables that it uses, each as "name.field" where only that field is.
	Reads   []string `json:"reads"`
	program cel.Program
}

var (
	state        protoreflect.MessageDescriptor
	environments = map[string]*cel.Env{}
	programs     = lru.New(cachedPrograms)
)

// Declare takes the descriptor of run_function.proto, and comes before all else.
func Declare(encoded []byte) (any, error) {
	var described descriptorpb.FileDescriptorProto
	if err := proto.Unmarshal(encoded, &described); err != nil {
		return nil, err
	}
	file, err := protodesc.NewFile(&described, protoregistry.GlobalFiles)
	if err != nil {
		return nil, err
	}
	state = file.Messages().ByName("State")
	if environments["object"], err = cel.NewEnv(cel.Variable("object", cel.AnyType)); err != nil {
		return nil, err
	}
	stateType := cel.ObjectType(string(state.FullName()))
	environments["request"], err = cel.NewEnv(
		cel.Types(dynamicpb.NewMessage(state), &structpb.Struct{}),
		cel.Variable("observed", stateType),
		cel.Variable("desired", stateType),
		cel.Variable("context", cel.ObjectType("google.protobuf.Struct")),
	)
	return nil, err
}

// Compile parses and checks an expression.
func Compile(source Source) (*Compiled, error) {
	if known, ok := programs.Get(source); ok {
		return known.(*Compiled), nil
	}
	compiled := compile(environments[source.Over], source.Text)
	programs.Add(source, compiled)
	return compiled, nil
}

func compile(environment *cel.Env, text string) *Compiled {
	parsed, issues := environment.Parse(text)
	if issues.Err() != nil {
		return &Compiled{Stage: "parse", Error: issues.Err().Error()}
	}
	checked, issues := environment.Check(parsed)
	if issues.Err() != nil {
		return &Compiled{Stage: "check", Error: issues.Err().Error()}
	}
	program, err := environment.Program(checked)
	if err != nil {
		return &Compiled{Stage: "plan", Error: err.Error()}
	}
	reads := []string{}
	for _, variable := range ast.MatchDescendants(ast.NavigateAST(checked.NativeRep()), ast.KindMatcher(ast.IdentKind)) {
		name := variable.AsIdent()
		if parent, ok := variable.Parent(); ok && parent.Kind() == ast.SelectKind {
			name += "." + parent.AsSelect().FieldName()
		}
		reads = append(reads, name)
	}
	return &Compiled{Type: checked.OutputType().String(), Reads: reads, program: program}
}

// Evaluation is an expression and its variables, with messages as protobuf JSON.
type Evaluation struct {
	Source
	Object   map[string]any  `json:"object"`
	Observed json.RawMessage `json:"observed"`
	Desired  json.RawMessage `json:"desired"`
	Context  json.RawMessage `json:"context"`
}

// Result has an error, a value, or neither if the value is not a bool.
type Result struct {
	Error string `json:"error,omitempty"`
	Value *bool  `json:"value,omitempty"`
}

// Evaluate runs an expression that compiles.
func Evaluate(given Evaluation) (Result, error) {
	variables := map[string]any{"object": given.Object}
	for _, each := range []struct {
		name    string
		text    []byte
		message proto.Message
	}{
		{"observed", given.Observed, dynamicpb.NewMessage(state)},
		{"desired", given.Desired, dynamicpb.NewMessage(state)},
		{"context", given.Context, &structpb.Struct{}},
	} {
		variables[each.name] = each.message
		if each.text == nil {
			continue
		}
		if err := protojson.Unmarshal(each.text, each.message); err != nil {
			return Result{}, err
		}
	}
	compiled, _ := Compile(given.Source)
	value, _, err := compiled.program.Eval(variables)
	if err != nil {
		return Result{Error: err.Error()}, nil
	}
	if truth, ok := value.(types.Bool); ok {
		return Result{Value: (*bool)(&truth)}, nil
	}
	return Result{}, nil
}
