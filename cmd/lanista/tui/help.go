package tui

import (
	"strings"

	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/screen/hexmap"
)

// help lists the keys, and then the signs on the map.
func (m *model) help(width int) []string {
	const keyWidth = 20
	enter := m.text("ui.key.enter")
	rows := [][2]string{
		{"↑ ↓ " + enter, "keys.pick"},
		{"1 2 3 …", "keys.number"},
		{"← →", "keys.turn"},
		{"q↖ w↑ e↗ a↙ s↓ d↘", "keys.direction"},
		{"C4 " + enter, "keys.type"},
		{m.text("ui.key.shift") + " ← ↑ ↓ →", "keys.pan"},
		{m.text("ui.key.page"), "keys.story"},
		{"Tab", "keys.pages"},
		{"Ctrl+Z", "keys.undo"},
		{"Ctrl+S", "keys.save"},
		{"Esc", "keys.quit"},
		{},
		{"Ab" + hexmap.Arrows[1], "sign.piece"},
		{"Ab" + hexmap.Fallen, "sign.fallen"},
		{"▲Ab", "sign.away"},
		{"*a", "sign.thing"},
		{strings.Repeat(hexmap.Link, 3), "sign.link"},
		{strings.Repeat(hexmap.Reach, 3), "sign.reach"},
		{strings.Repeat(hexmap.Choice, 3) + " [C4]", "sign.choice"},
	}
	var lines []string
	explain := func(sign, text string) {
		key := pad(" "+sign, min(keyWidth, width/2))
		for _, line := range wrap(screen.Plain, text, width-min(keyWidth, width/2)-1) {
			lines, key = append(lines, key+" "+line), pad("", min(keyWidth, width/2))
		}
	}
	for _, row := range rows {
		if row[1] == "" {
			lines = append(lines, "")
		} else {
			explain(paint(screen.Heading, row[0]), m.text("ui."+row[1]))
		}
	}
	if m.scene.Board != nil {
		for _, terrain := range m.scene.Board.Terrain {
			explain(hexmap.Swatch(terrain), terrain.Text)
		}
	}
	return lines
}
