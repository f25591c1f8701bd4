// Release builds the archives that users download, with their checksums. Run it from the checkout:
//
//	go run ./cmd/release [-version V] [-o DIR] [OS/ARCH...]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var targets = []string{"windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64"}

func main() {
	log.SetFlags(0)
	version := flag.String("version", describe(), "what --version prints")
	out := flag.String("o", "dist", "the folder for the archives")
	if flag.Parse(); flag.NArg() > 0 {
		targets = flag.Args()
	}
	if err := release(*version, *out); err != nil {
		log.Fatal(err)
	}
}

func describe() string {
	text, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
	if err != nil {
		return "dev"
	}
	return strings.TrimSpace(string(text))
}

func release(version, out string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := build(version, target)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// build returns an archive that unpacks to one folder, with the program and its manual.
func build(version, target string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "lanista")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, arch, _ := strings.Cut(target, "/")
	name = strings.Join([]string{"lanista", version, system, arch}, "-")
	folder := filepath.Join(stage, name)
	compile := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", folder+"/", "./cmd/lanista")
	compile.Env, compile.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := errors.Join(compile.Run(), addManual(folder)); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	if system == "windows" {
		name, err = name+".zip", packZip(&packed, stage)
	} else {
		name, err = name+".tar.gz", packTar(&packed, stage)
	}
	return name, packed.Bytes(), err
}

// addManual copies the pages to where the README's links expect them.
func addManual(folder string) error {
	pages, _ := filepath.Glob("rulesets/*/README.md")
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		text, err := os.ReadFile(page)
		to := filepath.Join(folder, page)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, text, 0o666)); err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))
}

func packZip(out io.Writer, stage string) error {
	files := zip.NewWriter(out)
	return errors.Join(files.AddFS(os.DirFS(stage)), files.Close())
}

func packTar(out io.Writer, stage string) error {
	zipped := gzip.NewWriter(out)
	files := tar.NewWriter(zipped)
	return errors.Join(files.AddFS(os.DirFS(stage)), files.Close(), zipped.Close())
}
