package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var (
	shared *engine
	// A folder beside the cache, which no program may reach.
	outside string
)

func TestMain(m *testing.M) {
	root, _ := os.MkdirTemp("", "kcl-test")
	root, _ = filepath.EvalSymlinks(root)
	outside = filepath.Join(root, "outside")
	for name, text := range map[string]string{
		"outside/secret.k":         `value = "secret"`,
		"cache/shapes_1.0/kcl.mod": "[package]\nname = \"shapes\"",
		"cache/shapes_1.0/main.k":  "sides = 4",
		"cache/nosy_1.0/kcl.mod":   "",
		"cache/nosy_1.0/main.k":    "import file\nhome = file.read_env(\"HOME\")",
		"cache/linked_1.0/kcl.mod": "",
		"scratch/.keep":            "",
	} {
		os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700)
		os.WriteFile(filepath.Join(root, name), []byte(text), 0o600)
	}
	os.Symlink(outside, filepath.Join(root, "cache/linked_1.0/away"))
	var err error
	if shared, err = newEngine(filepath.Join(root, "scratch"), filepath.Join(root, "cache")); err != nil {
		panic(err)
	}
	status := m.Run()
	os.RemoveAll(root)
	os.Exit(status)
}

func inline(code string) loadRequest { return loadRequest{Code: &code} }

func module(files ...string) loadRequest {
	request := loadRequest{Entries: []string{"scenario/m"}, Files: map[string]string{"scenario/m/kcl.mod": ""}}
	for i := 0; i < len(files); i += 2 {
		request.Files["scenario/m/"+files[i]] = files[i+1]
	}
	return request
}

func with(request loadRequest, change func(*loadRequest)) loadRequest {
	change(&request)
	return request
}

func depending(code, name string) loadRequest {
	return with(inline(code), func(r *loadRequest) { r.Packages = map[string]string{name: "cache/" + name + "_1.0"} })
}

// outcome is the refusal, the error or the output.
func outcome(t *testing.T, request loadRequest) string {
	t.Helper()
	request.Program = t.Name()
	loaded, err := shared.load(request)
	if err != nil {
		return "error: " + err.Error()
	}
	ran, err := shared.run(runRequest{Program: t.Name(), Arguments: []argument{{"params", `{"n":2}`}}})
	if err != nil {
		t.Fatal(err)
	}
	if loaded.Refused != nil {
		if !ran.Unloaded {
			t.Fatal("a refused program ran")
		}
		return "refused: " + loaded.Refused.File + ": " + loaded.Refused.Message
	}
	return ran.Printed + ran.Error + ran.Output
}

func TestPrograms(t *testing.T) {
	for name, c := range map[string]struct {
		request loadRequest
		want    string
	}{
		"params and print":   {inline("print(1)\na = option(\"params\").n"), "1\n{\"a\": 2}"},
		"several files":      {module("a.k", "import sub\na = sub.b + c", "c.k", "c = 1", "c_test.k", "import file", "sub/b.k", "b = 2"), `{"a": 3, "c": 1}`},
		"a cached module":    {depending("import shapes\na = shapes.sides", "shapes"), `{"a": 4}`},
		"no path in a fault": {module("a.k", "a = [][1]"), " scenario/m/a.k:1"},
		"the words in text":  {inline("# import file\na = \"\"\"\nimport file\njson.dump_to_file\"\"\""), `"a": `},
		"a field named fqdn": {inline("import net\n_o = {fqdn = \"a\"}\na = _o.fqdn"), `{"a": "a"}`},

		"file":               {inline("import file"), "refused: prog.k: import file gives access"},
		"file, renamed":      {inline("import \\\n  file as f"), "refused: prog.k: import file"},
		"file, relative":     {inline("import .file"), "refused: prog.k: import .file"},
		"file, in a package": {module("a.k", "import sub", "sub/b.k", "import ..file"), "refused: scenario/m/sub/b.k"},
		"file, in the cache": {depending("import nosy", "nosy"), "refused: cache/nosy_1.0/main.k"},
		"file, appended":     {with(module("a.k", "a = 1"), func(r *loadRequest) { r.Appended = "\nimport file" }), "refused: scenario/m/a.k"},
		"a plugin":           {inline("import kcl_plugin.hello"), "loads a plugin"},
		"writing JSON":       {inline("import json as j\nj.dump_to_file({}, \"x\")"), "dump_to_file of the json or yaml module writes a file"},
		"another's import":   {module("a.k", "import yaml", "b.k", "_f = yaml.dump_all_to_file"), "refused: scenario/m/b.k"},
		"within a string":    {inline("import crypto\na = \"${crypto.filesha256('x')}\""), "reads a file"},
		"within a check":     {inline("import crypto\nschema A:\n  check:\n    crypto.fileblake3(\"x\")"), "reads a file"},
		"an override":        {with(inline("import json\na = 1"), func(r *loadRequest) { r.Overrides = []string{`a=json.dump_to_file({}, "x")`} }), "refused: overrides"},
		"a name lookup":      {inline("import net as n\n_f = n.fqdn"), "asks the network"},
		"up and out":         {module("a.k", "import .....outside.secret"), "leads outside"},
		"up to nothing":      {module("a.k", "import .....outside.absent"), "leads outside"},
		"a file outside":     {module("../../x.k", ""), "error: \"scenario/m/../../x.k\" is not a path inside"},
		"a package outside":  {with(inline("a = 1"), func(r *loadRequest) { r.Packages = map[string]string{"p": "cache/../outside"} }), "neither in the scenario"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outcome(t, c.request); !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestALinkOutOfTheCacheIsRefused(t *testing.T) {
	if _, err := os.Stat(filepath.Join(shared.cache, "linked_1.0/away")); err != nil {
		t.Skip("no symbolic links here")
	}
	if got := outcome(t, depending("import linked.away\na = away.value", "linked")); !strings.Contains(got, "leads outside") {
		t.Errorf("got %q", got)
	}
}

func TestAnEditIsCheckedAgain(t *testing.T) {
	for _, step := range [][3]string{
		{"a = 1", "import file", `{"a": 1}`},
		{"import sub", "import file", "refused"},
		{"import sub\na = sub.b", "b = 2", `{"a": 2}`},
		{"import sub\na = sub.b", "import file\nb = 2", "refused"},
	} {
		if got := outcome(t, module("a.k", step[0], "sub/b.k", step[1])); !strings.HasPrefix(got, step[2]) {
			t.Errorf("%q: got %q", step, got)
		}
	}
}

func TestFormatLeavesBrokenCodeAlone(t *testing.T) {
	if got, _ := shared.format("import absent\na   =   1"); got == nil || !strings.HasSuffix(*got, "\na = 1\n") {
		t.Errorf("got %v", got)
	}
	if got, _ := shared.format("a = = 1"); got != nil {
		t.Errorf("got %q", *got)
	}
}
