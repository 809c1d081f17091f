package main

import (
	"fmt"
	"strings"
)

type refusal struct {
	Message string `json:"message"`
	File    string `json:"file,omitempty"`
	At      *span  `json:"at,omitempty"`
}

func firstOf(a, b *refusal) *refusal {
	if a != nil {
		return a
	}
	return b
}

const leadsOutside = "leads outside the scenario and the module cache"

// The functions outside the `file` module that touch the machine, with their module and what they do.
var refusedFunctions = map[string]struct{ module, does string }{
	"dump_to_file":     {"json or yaml", "writes a file"},
	"dump_all_to_file": {"yaml", "writes a file"},
	"filesha256":       {"crypto", "reads a file"},
	"filesha512":       {"crypto", "reads a file"},
	"fileblake3":       {"crypto", "reads a file"},
	"fqdn":             {"net", "asks the network"},
}

const overridesName = "overrides"

// refuse finds the first thing in a program that could reach this machine.
func (e *engine) refuse(p *program, files []*parsedFile) *refusal {
	// An override is code too: `path=value`, which parses as an assignment.
	for _, override := range p.Overrides {
		_, value, _ := strings.Cut(override, "=")
		_, united, _ := strings.Cut(override, ":")
		for _, text := range []string{override, "_ = " + value, "_ = " + united} {
			file, err := e.parse(overridesName, inlineName, text)
			if err != nil {
				return &refusal{Message: err.Error(), File: overridesName}
			}
			files = append(files[:len(files):len(files)], file)
		}
	}
	// A file sees what the others of its package import.
	netAliases := map[string]bool{}
	for _, file := range files {
		for _, imported := range file.imports {
			if why := whyRefused(imported, file.name); why != "" {
				return &refusal{Message: fmt.Sprintf("import %s %s", imported.written, why), File: file.name, At: &imported.at}
			}
			if lastPart(imported.path) == "net" {
				netAliases[strings.TrimPrefix(imported.alias, "$")] = true
			}
		}
	}
	for _, file := range files {
		for _, used := range file.members {
			// Many resources have a field of this name.
			if used.name == "fqdn" && !netAliases[strings.TrimPrefix(used.of, "$")] && !(used.called && len(netAliases) > 0) {
				continue
			}
			function := refusedFunctions[used.name]
			return &refusal{Message: fmt.Sprintf("%s of the %s module %s", used.name, function.module, function.does), File: file.name, At: &used.at}
		}
	}
	return nil
}

func lastPart(path string) string { return path[strings.LastIndex(path, ".")+1:] }

func whyRefused(imported importStatement, file string) string {
	bare := strings.TrimLeft(imported.written, ".")
	// One dot is the file's own folder, and each further one a folder up.
	up := len(imported.written) - len(bare) - 1
	switch {
	// With enough dots in front, it is the system module too.
	case bare == "file" || imported.path == "file":
		return "gives access to this machine's files and environment"
	case bare == "kcl_plugin" || strings.HasPrefix(bare, "kcl_plugin.") || strings.HasPrefix(imported.path, "kcl_plugin."):
		return "loads a plugin"
	case up > max(strings.Count(file, "/")-1, 0):
		return leadsOutside
	}
	return ""
}
