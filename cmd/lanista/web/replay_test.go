package web

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestAGoldenIsReplayed(t *testing.T) {
	b := visit(t, "")
	b.click("#to-replay")
	b.click(`[data-golden="recorded-tyros"]`)
	b.click("#next")
	first := b.text(".lines, .sheets")
	b.click("#next")
	b.press(kb.ArrowRight)
	b.reload()
	b.expect(".transport", "Step 3 of")
	b.click(".fresh .number")
	b.expect(".why", "roll retiarius attack: d6")
	b.click(".why summary")
	b.expect(".why", "me.attack = 5")
	b.expect(".why", "tables/styles.toml:")
	b.choose("#language", "it")
	b.expect(".transport", "Passo 3 di")
	b.expect(".lines", "reziario")
	b.expect(".why", "me.attack = 5")
	b.choose("#language", "en")
	b.press(kb.ArrowLeft) // the focus is still in the explanation
	if b.click("#previous"); b.text(".lines, .sheets") != first {
		t.Errorf("two steps on and two back give %s", b.text(".lines, .sheets"))
	}
	b.click("#last")
	b.do(chromedp.EmulateViewport(820, 600))
	if !evaluate[bool](b, `document.querySelector(".lines p:last-child").getBoundingClientRect().bottom <= document.querySelector(".lines").getBoundingClientRect().bottom`) {
		t.Error("the story loses its end when the screen is turned")
	}
}
