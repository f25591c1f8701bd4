package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesFile = "NOTICES.txt"

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-._].*)?$`)

// notices returns the licences of Go, and of each module that a program is built from for a target.
func notices(target, pkg string) (string, error) {
	found, err := licenceFiles(target, pkg)
	if err != nil {
		return "", err
	}
	all := "Lanista is built with the software below, under these licences.\n"
	for _, module := range slices.Sorted(maps.Keys(found)) {
		if len(found[module]) == 0 {
			return "", fmt.Errorf("%s has no licence, so it cannot be released", module)
		}
		all += "\n\n== " + module + "\n"
		for _, file := range slices.Compact(slices.Sorted(slices.Values(found[module]))) {
			text, err := os.ReadFile(file)
			if err != nil {
				return "", err
			}
			all += "\n" + strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	return all, nil
}

// licenceFiles returns them by module. A package may have one of its own, below its module's.
func licenceFiles(target, pkg string) (map[string][]string, error) {
	root, err := goTool(target, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	found := map[string][]string{"Go": licencesIn(root)}
	listed, err := goTool(target, "list", "-deps", "-f",
		"{{if and .Module (not .Module.Main)}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}", pkg)
	for line := range strings.Lines(listed) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		for module, top, dir := cells[0], cells[1], cells[2]; len(dir) >= len(top); dir = filepath.Dir(dir) {
			found[module] = append(found[module], licencesIn(dir)...)
		}
	}
	return found, err
}

func licencesIn(dir string) (files []string) {
	entries, _ := os.ReadDir(dir) // with none, the module is refused
	for _, entry := range entries {
		if licenceName.MatchString(entry.Name()) && !entry.IsDir() && filepath.Ext(entry.Name()) != ".go" {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}
