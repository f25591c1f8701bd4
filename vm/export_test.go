package vm

// Leave uses up all but a share of the game's limits, so that a test meets them soon.
func (g *Game) Leave(share int) {
	g.work, g.acts, g.logged = g.Layout.Work.Most-g.Layout.Work.Most/share, MaxActs-MaxActs/share, MaxLogged-MaxLogged/share
}
