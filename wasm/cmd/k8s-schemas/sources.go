package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strconv"
	"strings"
)

// sources are Go modules by their name under k8s.io. Packages are named the same way, such as api/apps/v1.
type sources map[string]fs.FS

type goPackage struct {
	// apiVersion is empty outside the API groups.
	apiVersion string
	types      map[string]goType
}

type goType struct {
	expr ast.Expr
	scope
}

// scope is what a type's file can name.
type scope struct {
	pkg     string
	imports map[string]string
}

func findSources() (sources, error) {
	found := sources{}
	for _, name := range []string{"api", "apimachinery"} {
		list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "k8s.io/"+name)
		list.Stderr = os.Stderr
		folder, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("cannot find the source of k8s.io/%s: %w", name, err)
		}
		found[name] = os.DirFS(strings.TrimSpace(string(folder)))
	}
	return found, nil
}

func (s sources) groupVersions() ([]string, error) {
	registers, err := fs.Glob(s["api"], "*/v*/register.go")
	for i, register := range registers {
		registers[i] = "api/" + path.Dir(register)
	}
	return registers, err
}

func (s sources) parse(pkg string) (*goPackage, error) {
	module, folder, _ := strings.Cut(pkg, "/")
	if s[module] == nil {
		return nil, fmt.Errorf("package %s is outside the Kubernetes API", pkg)
	}
	names, err := fs.Glob(s[module], folder+"/*.go")
	if err != nil {
		return nil, err
	}
	parsed := &goPackage{types: map[string]goType{}}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "generated") {
			continue
		}
		text, err := fs.ReadFile(s[module], name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		parsed.add(pkg, file)
	}
	return parsed, nil
}

func (p *goPackage) add(pkg string, file *ast.File) {
	here := scope{pkg, map[string]string{}}
	for _, declaration := range file.Decls {
		general, ok := declaration.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range general.Specs {
			switch spec := spec.(type) {
			case *ast.ImportSpec:
				target := unquote(spec.Path)
				name := path.Base(target)
				if spec.Name != nil {
					name = spec.Name.Name
				}
				here.imports[name] = strings.TrimPrefix(target, "k8s.io/")
			case *ast.TypeSpec:
				p.types[spec.Name.Name] = goType{spec.Type, here}
			case *ast.ValueSpec:
				if spec.Names[0].Name == "GroupName" && strings.HasPrefix(pkg, "api/") {
					p.apiVersion = path.Join(unquote(spec.Values[0].(*ast.BasicLit)), path.Base(pkg))
				}
			}
		}
	}
}

func unquote(literal *ast.BasicLit) string {
	text, _ := strconv.Unquote(literal.Value)
	return text
}
