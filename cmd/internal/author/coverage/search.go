package coverage

import "strings"

// How long a search goes on. They are counts, so that it finds the same games on every machine.
const (
	mostGames    = 5000
	mostEntries  = 3_000_000 // in all those games
	patience     = 200_000   // entries in which nothing new turns up, as with an item that no game can reach
	longestGame  = 5000      // entries
	enoughFinds  = 8         // games that reach an item, from which to take the shortest
	namesInATest = 6
)

// A Found game is a recording that tests what nothing else did.
type Found struct {
	Mode string
	Text string
}

// A trial is one game of the search, and how far into its log each missed item comes.
type trial struct {
	*Game
	reaches map[int]int
}

// Search returns short games that reach what is missed, and counts those items as reached.
func (c *Coverage) Search() []Found {
	games := NewGames(c.rules, c.known, true)
	shortest, finds := map[int]*trial{}, map[int]int{}
	wanted := len(c.Missed())
	giveUp := patience
	for tried, entries := 0, 0; tried < mostGames && entries < giveUp && !games.Tired() && wanted > 0; tried++ {
		game := games.Next(longestGame)
		if game == nil {
			continue
		}
		t := &trial{game, c.items(game.Reach)}
		entries += len(t.Log)
		for i, length := range t.reaches {
			if finds[i]++; finds[i] == 1 {
				giveUp = min(entries+patience, mostEntries)
			} else if finds[i] == enoughFinds {
				wanted--
			}
			if best := shortest[i]; best == nil || length < best.reaches[i] {
				shortest[i] = t
			}
		}
	}
	return c.choose(shortest)
}

// choose takes the item that needs the longest game first, since that game may reach others on its way.
func (c *Coverage) choose(shortest map[int]*trial) []Found {
	var found []Found
	for {
		furthest := -1
		for i := range c.Items {
			if t := shortest[i]; t != nil && !c.reached[i] && (furthest < 0 || t.reaches[i] > shortest[furthest].reaches[furthest]) {
				furthest = i
			}
		}
		if furthest < 0 {
			return found
		}
		found = append(found, c.keep(shortest[furthest], shortest[furthest].reaches[furthest]))
	}
}

// keep records a trial as far as so many entries.
func (c *Coverage) keep(t *trial, length int) Found {
	var items []Item
	for i, item := range c.Items {
		if at, ok := t.reaches[i]; ok && at <= length && !c.reached[i] {
			c.reached[i], items = true, append(items, item)
		}
	}
	return t.Record(length, "Found by test --record, to reach "+summary(items)+".")
}

func summary(items []Item) string {
	var names []string
	lines := 0
	for _, item := range items {
		if item.Sort == Line {
			lines++
		} else {
			names = append(names, item.Name)
		}
	}
	if len(names) > namesInATest {
		names = append(names[:namesInATest], "more")
	}
	if lines > 0 {
		names = append(names, "lines of Lua")
	}
	return strings.Join(names, ", ")
}
