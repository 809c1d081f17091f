// Command kcl runs the real KCL engine for Fixpoint.
//
// Each line of standard input is an operation's name, a space and its argument as JSON. Each line of standard output
// is an answer: "=" and the result as JSON, or "!" and an error as a JSON string. The program works in the folder that
// it is started in and removes it at the end, which comes as soon as standard input closes.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// The engine runs on the main thread, which has the largest stack and is the one that confine restricts.
func init() { runtime.LockOSThread() }

func main() {
	cache := flag.String("cache", "", "the user's KCL module cache")
	limit := flag.Uint64("memory", 512<<20, "the bytes that one call may use")
	flag.Parse()
	if err := serve(*cache, *limit); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serve(cache string, limit uint64) error {
	scratch, err := emptyWorkingFolder()
	if err != nil {
		return err
	}
	requests := make(chan []byte, 1)
	go func() {
		input := bufio.NewReaderSize(os.Stdin, 1<<20)
		for {
			line, err := input.ReadBytes('\n')
			if err != nil {
				os.RemoveAll(scratch)
				os.Exit(0)
			}
			requests <- line
		}
	}()
	engine, err := newEngine(scratch, cache)
	if err != nil {
		return err
	}
	if err := confine(scratch, cache); err != nil {
		return err
	}
	operations := map[string]operation{
		"cached": typed(engine.cached),
		"load":   typed(engine.load),
		"run":    typed(engine.run),
		"format": typed(engine.format),
	}
	for request := range requests {
		name, argument, _ := bytes.Cut(request, []byte(" "))
		stop := watchMemory(limit)
		line := answer(operations[string(name)], argument)
		stop()
		// The engine leaks, so an answer from a process that has grown is marked, and the parent replaces it.
		if residentBytes() > limit/2 {
			line = append([]byte("~"), line...)
		}
		if _, err := os.Stdout.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// emptyWorkingFolder refuses any other, as the folder is going to be removed.
func emptyWorkingFolder() (string, error) {
	folder, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if entries, err := os.ReadDir(folder); err != nil || len(entries) > 0 {
		return "", fmt.Errorf("this program is started by fixpoint, in an empty folder")
	}
	return filepath.EvalSymlinks(folder)
}

type operation func(argument []byte) (any, error)

func typed[A, R any](f func(A) (R, error)) operation {
	return func(text []byte) (any, error) {
		var argument A
		if err := json.Unmarshal(text, &argument); err != nil {
			return nil, fmt.Errorf("cannot decode the argument: %w", err)
		}
		return f(argument)
	}
}

func answer(perform operation, argument []byte) []byte {
	if perform == nil {
		return []byte(`!"unknown operation"`)
	}
	mark := byte('=')
	result, err := perform(argument)
	if err != nil {
		mark, result = '!', err.Error()
	}
	text, err := json.Marshal(result)
	if err != nil {
		return []byte(`!"cannot encode the result"`)
	}
	return append([]byte{mark}, text...)
}
