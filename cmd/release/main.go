// Release builds the page and the archives that users download, with their checksums. Run it from the checkout:
//
//	go run ./cmd/release [-version V] [-o DIR] [page] [OS/ARCH...]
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

const program = "./cmd/lanista"

var targets = []string{"page", "windows/amd64", "windows/arm64", "darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64"}

func main() {
	log.SetFlags(0)
	version := flag.String("version", describe(), "what --version prints")
	out := flag.String("o", "dist", "the folder to put them in")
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

// goTool runs the go command for an OS/ARCH, and returns what it prints.
func goTool(target string, args ...string) (string, error) {
	system, arch, _ := strings.Cut(target, "/")
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	text, err := command.Output()
	return strings.TrimSpace(string(text)), err
}

// build returns the page, or an archive that unpacks to one folder, with the program and its manual.
func build(version, target string) (name string, archive []byte, err error) {
	if target == "page" {
		page, err := buildPage()
		return pageFile, page, err
	}
	stage, err := os.MkdirTemp("", "lanista")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, arch, _ := strings.Cut(target, "/")
	name = strings.Join([]string{"lanista", version, system, arch}, "-")
	folder := filepath.Join(stage, name)
	_, err = goTool(target, "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", folder+"/", program)
	if err := errors.Join(err, addManual(folder), addNotices(folder, target)); err != nil {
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
	readmes, _ := filepath.Glob("rulesets/*/README.md")
	for _, page := range append(readmes, "README.md", "CHANGELOG.md") {
		text, err := os.ReadFile(page)
		to := filepath.Join(folder, page)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, text, 0o666)); err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))
}

func addNotices(folder, target string) error {
	text, err := notices(target, program)
	return errors.Join(err, os.WriteFile(filepath.Join(folder, noticesFile), []byte(text), 0o666))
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
