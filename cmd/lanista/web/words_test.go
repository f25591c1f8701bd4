package web

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

func TestThePagesHaveTheirWordsInEachLanguage(t *testing.T) {
	c, used := serve(t, pig(t)), regexp.MustCompile(`\b(t|say)\('([\w.]+)'`)
	files, _ := filepath.Glob("pages/*.js")
	files = append(files, must.Get(filepath.Glob("../../page/js/*.js"))...)
	starts := map[string]bool{}
	for _, tag := range []string{"en", "es", "it"} { // Pig itself has no Italian
		words := ask[struct{ Words map[string]string }](c, "rules", object{"lang": []string{tag}}).Words
		starts[words["ui.web.start"]] = true
		for _, file := range files {
			text, err := os.ReadFile(file)
			must.Do(t, err)
			for _, match := range used.FindAllStringSubmatch(string(text), -1) {
				id := map[string]string{"t": "ui.web."}[match[1]] + match[2]
				if words[id] == "" || strings.Contains(words[id], "|") {
					t.Errorf("%s: %s in %s is %q, which a page cannot fill in", file, id, tag, words[id])
				}
			}
		}
	}
	if len(starts) != 3 {
		t.Error(starts)
	}
}
