package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// pack STYLE ZIP FOLDER zips a folder as macos or windows does, or its contents bare.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	out, err := os.Create(ts.MkAbs(args[1]))
	ts.Check(err)
	archive, files := zip.NewWriter(out), os.DirFS(ts.MkAbs(args[2]))
	add := func(name, text string) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, NonUTF8: args[0] == "windows"})
		ts.Check(err)
		_, err = file.Write([]byte(text))
		ts.Check(err)
	}
	ts.Check(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		switch text := ts.ReadFile(args[2] + "/" + name); args[0] {
		case "macos":
			add(args[2]+"/"+name, text)
			add("__MACOSX/"+args[2]+"/"+name, "\x00\x05")
		case "windows":
			add(strings.ReplaceAll("espa\xa4ol/"+name, "/", `\`), text)
		default:
			add(name, text)
		}
		return nil
	}))
	ts.Check(archive.Close())
	ts.Check(out.Close())
}
