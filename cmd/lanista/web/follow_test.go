package web

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestThePageFollowsTheFiles(t *testing.T) {
	onlyLong(t)
	dir := pig(t)
	b, main := visit(t, dir), filepath.Join(dir, "ruleset.toml")
	b.edit(main, "default = 100", "default = = 100")
	b.wait(".alerts .problems")
	b.expect(".alerts", "ruleset.toml:6")
	b.edit(main, "= = 100", "= 77")
	eventually(t, "the new goal", func() bool { return b.text(`[data-path="options.goal"]`) == "77" })
	b.edit(filepath.Join(dir, "lang", "en.toml"), `title = "Pig"`, `title = "<img src=x>"`+"\n"+`"ui.web.start" = "<img src=y>"`)
	eventually(t, "the new words, as text", func() bool { return b.text(".lead h2, #start") == "<img src=x>\n<img src=y>" })
	if b.follow("#to-book"); !strings.Contains(b.text("body"), "77") || evaluate[int](b, "document.styleSheets.length") == 0 {
		t.Error("the book lacks the new goal, or its style")
	}
	b.expect("h1", "<img src=x>")
}
