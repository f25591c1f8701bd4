package web

import (
	"path/filepath"
	"testing"

	"lanista/cmd/trial/must"
)

func TestSeveralCardsAreTicked(t *testing.T) {
	b := visit(t, must.Get(filepath.Abs("../../../docs/examples/favours")))
	b.fill("#seed", "1")
	b.click("#start")
	b.expect(".answers", "Choose up to 2, or none.")
	b.expect(".sheets", "Roar and Shouted Warning")
	b.expect(".sheets", "2 face down")
	b.expect(".sheet.game", "draw pile2")
	b.click(".several:nth-child(2)")
	b.click(".answer")
	b.expect(".lines", "The retiarius plays Shouted Warning.")
	if b.count(".several") != 1 || b.count(".several :checked") != 0 {
		t.Errorf("the next question offers %s", b.text(".answers"))
	}
}
