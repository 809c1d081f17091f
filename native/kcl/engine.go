package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"kcl-lang.io/lib/go/api"
	"kcl-lang.io/lib/go/native"
)

type engine struct {
	client   api.ServiceClient
	scratch  string
	cache    string
	programs map[string]*program
	// By the names of the files that they hold, so that an edit rewrites one file.
	workspaces map[string]*workspace
	// By path and text. It grows with each edit, as the engine does, until the process is replaced.
	parsed map[[2]string]*parsedFile
}

func newEngine(scratch, cache string) (*engine, error) {
	// Inline code is compiled in the working folder, and an import that is not found is looked for in KCL_PKG_PATH.
	empty := filepath.Join(scratch, "empty")
	if err := os.Mkdir(empty, 0o700); err != nil {
		return nil, err
	}
	if err := os.Chdir(empty); err != nil {
		return nil, err
	}
	for name, value := range map[string]string{"KCL_PKG_PATH": empty, "HOME": empty, "USERPROFILE": empty, "KCL_LIB_HOME": filepath.Join(scratch, "lib")} {
		os.Setenv(name, value)
	}
	if resolved, err := filepath.EvalSymlinks(cache); err == nil {
		cache = resolved
	}
	if !filepath.IsAbs(cache) {
		cache = empty
	}
	return &engine{
		// With no agent, the engine has no plugins.
		client:     native.NewNativeServiceClientWithPluginAgent(0),
		scratch:    scratch,
		cache:      cache,
		programs:   map[string]*program{},
		workspaces: map[string]*workspace{},
		parsed:     map[[2]string]*parsedFile{},
	}, nil
}

type argument struct{ Name, Value string }

type runRequest struct {
	Program   string
	Arguments []argument
	// As the fields of the same names in function-kcl's `config`.
	PathSelectors                                       []string
	SortKeys, ShowHidden, DisableNone, StrictRangeCheck bool
}

type runResult struct {
	// Unloaded asks for the program to be loaded again.
	Unloaded bool `json:"unloaded,omitempty"`
	// Output is one line of JSON for each document.
	Output  string `json:"output"`
	Printed string `json:"printed"`
	Error   string `json:"error,omitempty"`
	// Uncompiled is set when the error came before anything was evaluated.
	Uncompiled bool `json:"uncompiled,omitempty"`
}

// run evaluates a program that load has accepted.
func (e *engine) run(request runRequest) (runResult, error) {
	p := e.programs[request.Program]
	if p == nil {
		return runResult{Unloaded: true}, nil
	}
	// Another program may have used the workspace since, and the cache may have changed.
	if refused, _, err := e.prepare(p); err != nil || refused != nil {
		return runResult{Unloaded: true}, err
	}
	arguments := make([]*api.Argument, len(request.Arguments))
	for i, given := range request.Arguments {
		arguments[i] = &api.Argument{Name: given.Name, Value: given.Value}
	}
	result, err := e.client.ExecProgram(&api.ExecProgramArgs{
		KFilenameList:     p.entries,
		KCodeList:         p.texts,
		ExternalPkgs:      p.packages,
		Overrides:         p.Overrides,
		Args:              arguments,
		PathSelector:      request.PathSelectors,
		SortKeys:          request.SortKeys,
		ShowHidden:        request.ShowHidden,
		DisableNone:       request.DisableNone,
		StrictRangeCheck:  request.StrictRangeCheck,
		DisableYamlResult: true,
	})
	if err != nil {
		return runResult{Error: e.plain(p, err.Error()), Uncompiled: true}, nil
	}
	return runResult{Output: result.JsonResult, Printed: result.LogMessage, Error: e.plain(p, result.ErrMessage)}, nil
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// plain takes the colours and this machine's paths out of a message.
func (e *engine) plain(p *program, message string) string {
	separator := string(filepath.Separator)
	return strings.NewReplacer(p.workspace.folder+separator, scenarioPrefix, e.cache+separator, cachePrefix, e.scratch, "").
		Replace(colour.ReplaceAllString(message, ""))
}

// format gives nothing for text that does not parse, of which the formatter would drop parts.
func (e *engine) format(text string) (*string, error) {
	parsed, err := e.client.ParseFile(&api.ParseFileArgs{Path: inlineName, Source: text + "\n"})
	if err != nil {
		return nil, nil
	}
	for _, problem := range parsed.Errors {
		if problem.Level == "error" && !strings.Contains(problem.Code, "CannotFindModule") {
			return nil, nil
		}
	}
	result, err := e.client.FormatCode(&api.FormatCodeArgs{Source: text})
	if err != nil {
		return nil, nil
	}
	formatted := string(result.Formatted)
	return &formatted, nil
}
