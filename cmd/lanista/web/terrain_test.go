package web

import "testing"

func TestTerrainIsDrawnWithItsKey(t *testing.T) {
	onlyLong(t)
	b := visit(t, "../../../docs/examples/pit-and-pillars")
	b.fill("#seed", "2")
	b.click("#start")
	b.expect(".terrains .rough", "Deep sand (costs 2 to enter)")
	if pillars, pits := b.count(".terrain.wall polygon"), b.count(".terrain.chasm polygon"); pillars != 4 || pits != 1 {
		t.Errorf("%d pillars and %d pits", pillars, pits)
	}
}
