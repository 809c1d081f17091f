// Command k8s-schemas writes a stand-in for the CUE module cue.dev/x/k8s.io into a folder.
//
// It reads the Go source of the Kubernetes API types rather than compiling them, which would take minutes.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	// These hold no code. Importing them keeps both modules in go.mod, and has Go download them.
	_ "k8s.io/api"
	_ "k8s.io/apimachinery"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: k8s-schemas FOLDER")
		os.Exit(2)
	}
	if err := generate(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "k8s-schemas:", err)
		os.Exit(1)
	}
}

func generate(folder string) error {
	sources, err := findSources()
	if err != nil {
		return err
	}
	files, err := translate(sources)
	if err != nil {
		return err
	}
	root := filepath.Join(folder, "k8s.io")
	if err := os.RemoveAll(root); err != nil {
		return err
	}
	for name, text := range files {
		target := filepath.Join(root, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
