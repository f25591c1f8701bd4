package vm

// Past returns the game as it stood at the end of the hook that brought its log to a length. It is only for looking at.
func (g *Game) Past(length int) *Game {
	past := g.Again(len(g.Log), Wait) // the hook may take dice from beyond that length
	past.until = length
	past.Recall = g.Again(length, Wait).Recall // a recalled round has no hooks to stop between
	if length > 0 {
		_ = past.Run() // any fault is one that the game itself has told
	}
	return past
}
