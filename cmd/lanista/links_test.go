package main

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ +(.+)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksResolve(t *testing.T) {
	tree := os.DirFS(root)
	for _, pattern := range []string{"README.md", "docs/*.md", "rulesets/*/README.md"} {
		pages, _ := fs.Glob(tree, pattern)
		if len(pages) == 0 {
			t.Errorf("no page matches %s", pattern)
		}
		for _, page := range pages {
			for _, target := range brokenLinks(t, tree, page) {
				t.Errorf("%s: the link %s leads nowhere", page, target)
			}
		}
	}
}

func TestLinksThatLeadNowhereAreFound(t *testing.T) {
	tree := fstest.MapFS{
		"b.md": {Data: []byte("## Odds, `sim`\r\n## Twice\n## Twice\n```toml\n# Comment\n```\n")},
		"docs/a.md": {Data: []byte("# Top\n[1](#top) [2](../b.md#odds-sim) [3](../b.md#twice-1) [4](https://example.org)\n" +
			"`[5](code)` [6](#gone) ![7](gone.png) [8](../b.md#comment)\n")},
	}
	want := []string{"#gone", "gone.png", "../b.md#comment"}
	if got := brokenLinks(t, tree, "docs/a.md"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func brokenLinks(t *testing.T, tree fs.FS, page string) (broken []string) {
	for _, match := range linkTarget.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, tree, page), ""), -1) {
		if !resolves(t, tree, page, match[1]) {
			broken = append(broken, match[1])
		}
	}
	return broken
}

func resolves(t *testing.T, tree fs.FS, page, target string) bool {
	link, err := url.Parse(target)
	if err != nil || link.IsAbs() {
		return err == nil
	}
	if link.Path != "" {
		page = path.Join(path.Dir(page), link.Path)
	}
	if _, err := fs.Stat(tree, page); err != nil {
		return false
	}
	return link.Fragment == "" || slices.Contains(anchors(prose(t, tree, page)), link.Fragment)
}

// anchors names the headings as GitHub does.
func anchors(text string) (names []string) {
	seen := map[string]int{}
	for _, match := range headingLine.FindAllStringSubmatch(text, -1) {
		name := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, seen[name]-1)
		}
		names = append(names, name)
	}
	return names
}

// prose is a page without its fenced blocks.
func prose(t *testing.T, tree fs.FS, page string) string {
	text, err := fs.ReadFile(tree, page)
	if err != nil {
		t.Fatal(err)
	}
	return fence.ReplaceAllString(strings.ReplaceAll(string(text), "\r\n", "\n"), "")
}
