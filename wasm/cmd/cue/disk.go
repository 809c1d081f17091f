//go:build js

package main

import (
	"io"
	"io/fs"
	"strings"
	"syscall/js"
)

// mount makes the os package read these files, by standing in for the calls that it makes to Node's fs.
func mount(files fs.FS) (unmount func()) {
	d := &disk{files: files, opened: map[int]fs.File{}}
	d.yes = js.FuncOf(func(js.Value, []js.Value) any { return true })
	d.no = js.FuncOf(func(js.Value, []js.Value) any { return false })
	undo := []func(){d.yes.Release, d.no.Release}
	host := js.Global().Get("fs")
	for name, call := range map[string]func([]js.Value) (any, error){
		"open": d.open, "close": d.close, "read": d.read, "readdir": d.readdir,
		"stat": d.stat, "lstat": d.stat, "fstat": d.fstat,
	} {
		before, standIn := host.Get(name), withCallback(call)
		host.Set(name, standIn)
		undo = append(undo, func() { host.Set(name, before) }, standIn.Release)
	}
	return func() {
		for _, step := range undo {
			step()
		}
	}
}

func withCallback(call func([]js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		done := args[len(args)-1]
		result, err := call(args)
		if err != nil {
			return done.Invoke(map[string]any{"code": "ENOENT"})
		}
		return done.Invoke(nil, result)
	})
}

type disk struct {
	files   fs.FS
	opened  map[int]fs.File
	count   int
	yes, no js.Func
}

func relative(path js.Value) string {
	return strings.TrimSuffix(strings.TrimPrefix(path.String(), "/"), "/.")
}

func (d *disk) open(args []js.Value) (any, error) {
	const afterStandardError = 3
	file, err := d.files.Open(relative(args[0]))
	descriptor := afterStandardError + d.count
	d.opened[descriptor] = file
	d.count++
	return descriptor, err
}

func (d *disk) close(args []js.Value) (any, error) {
	return nil, d.opened[args[0].Int()].Close()
}

func (d *disk) read(args []js.Value) (any, error) {
	buffer := make([]byte, args[3].Int())
	n, err := d.opened[args[0].Int()].Read(buffer)
	if err == io.EOF {
		err = nil
	}
	return js.CopyBytesToJS(args[1], buffer[:n]), err
}

func (d *disk) readdir(args []js.Value) (any, error) {
	entries, err := fs.ReadDir(d.files, relative(args[0]))
	names := make([]any, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (d *disk) stat(args []js.Value) (any, error) {
	return d.describe(fs.Stat(d.files, relative(args[0])))
}

func (d *disk) fstat(args []js.Value) (any, error) {
	return d.describe(d.opened[args[0].Int()].Stat())
}

func (d *disk) describe(info fs.FileInfo, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	stats := map[string]any{"mode": 0o100444, "size": info.Size(), "isDirectory": d.no}
	if info.IsDir() {
		stats["mode"], stats["isDirectory"] = 0o40555, d.yes
	}
	for _, name := range strings.Fields("dev ino nlink uid gid rdev blksize blocks atimeMs mtimeMs ctimeMs") {
		stats[name] = 0
	}
	return stats, nil
}
