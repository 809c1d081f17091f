// Package template parses and executes Go templates as function-go-templating does, and decodes what they print.
// Beside the output it reports where each line came from and what the template did on the way.
package template

import (
	"math/rand"
	"text/template"

	"fixpoint/bridge"
)

const (
	programCacheBytes  = 1 << 20
	documentCacheBytes = 1 << 20
	// A program takes far more memory than its text, and each keystroke makes a new one.
	mostPrograms = 16
)

// Source is a template's text and its delimiters, which are empty for the usual ones.
type Source struct {
	Text  string `json:"text"`
	Left  string `json:"left"`
	Right string `json:"right"`
}

// Job is one execution of a template.
type Job struct {
	Source  Source         `json:"source"`
	Options []string       `json:"options"`
	Data    map[string]any `json:"data"`
	Seed    int64          `json:"seed"`
	// MapOrder is the order of `keys` and `values`: sorted, reversed or shuffled.
	MapOrder string `json:"mapOrder"`
	// Expression is what Evaluate evaluates.
	Expression string `json:"expression"`
}

// Rendering is everything that one execution gave, up to its failure if it had one.
type Rendering struct {
	Failure *Failure `json:"failure,omitempty"`
	Text    string   `json:"text"`
	// Origins holds the template's line for each line of Text, or 0 for a blank one.
	Origins   []int      `json:"origins"`
	Documents []Document `json:"documents"`
	Reads     []Read     `json:"reads"`
	Calls     []Call     `json:"calls"`
	// Withheld names were not printed, and Looped ones were printed inside a range.
	Withheld       []Guarded `json:"withheld,omitempty"`
	Looped         []Guarded `json:"looped,omitempty"`
	NoValues       []Printed `json:"noValues,omitempty"`
	SelectorValues []Printed `json:"selectorValues,omitempty"`
}

// Engine runs one template at a time, and keeps the ones it has parsed.
type Engine struct {
	functions template.FuncMap
	programs  *cache[Source, *program]
	documents *cache[string, decoded]
	running   *execution
}

// NewEngine returns an engine with nothing cached.
func NewEngine() *Engine {
	e := &Engine{
		programs:  newCache[Source, *program](programCacheBytes),
		documents: newCache[string, decoded](documentCacheBytes),
	}
	e.functions = e.allFunctions()
	return e
}

// Operations are what the binary offers to JavaScript.
func (e *Engine) Operations() map[string]bridge.Operation {
	return map[string]bridge.Operation{"render": withJob(e.Render), "evaluate": withJob(e.Evaluate), "plain": bridge.Typed(plain)}
}

func withJob[R any](run func(Job) R) bridge.Operation {
	return func(argument []byte) (any, error) {
		fields := as[map[string]any](readJSON(argument))
		source := as[map[string]any](fields["source"])
		job := Job{
			Source:     Source{as[string](source["text"]), as[string](source["left"]), as[string](source["right"])},
			Data:       as[map[string]any](fields["data"]),
			Seed:       as[int64](fields["seed"]),
			MapOrder:   as[string](fields["mapOrder"]),
			Expression: as[string](fields["expression"]),
		}
		if as[bool](fields["aliased"]) {
			job.Data["extraResources"] = job.Data["requiredResources"]
		}
		for _, option := range as[[]any](fields["options"]) {
			job.Options = append(job.Options, as[string](option))
		}
		return run(job), nil
	}
}

// as gives the zero value for a value of another type.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

// Render parses the template unless it is cached, executes it and decodes its output.
func (e *Engine) Render(job Job) Rendering {
	result := Rendering{Origins: []int{}, Documents: []Document{}, Reads: []Read{}, Calls: []Call{}}
	p, cached := e.programs.get(job.Source)
	if !cached {
		var err error
		if p, err = compile(job.Source, e.functions); err != nil {
			result.Failure = parseFailure(err)
			return result
		}
		e.programs.put(job.Source, p, max(len(job.Source.Text), programCacheBytes/mostPrograms))
	}
	if err := p.setOptions(job.Options); err != nil {
		result.Failure = &Failure{Stage: "options", Message: err.Error()}
		return result
	}

	run, output, err := e.execute(p, job)
	result.Text, result.Origins = output.text.String(), output.origins
	result.Reads, result.Calls = run.reads(), run.calls
	q := e.inquire(run, job.Data)
	if err != nil {
		result.Failure = q.failure(err)
		return result
	}
	result.Withheld, result.Looped, result.NoValues = q.withheld(), q.looped(), q.printed(run.noValues)
	result.Documents, result.Failure = decodeDocuments(result.Text, e.documents)
	result.SelectorValues = q.selectorValues(result.Documents, result.Origins)
	return result
}

func (e *Engine) execute(p *program, job Job) (*execution, *recorder, error) {
	rand.Seed(job.Seed) // sprig draws from the global source.
	e.running = newExecution(p, job.MapOrder)
	defer func() { e.running = nil }()
	output, err := e.running.record(rootName, job.Data)
	return e.running, output, err
}
