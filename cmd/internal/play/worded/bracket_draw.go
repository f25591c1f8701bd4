package worded

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// widestName is where a name in a tree is cut short, in columns.
const widestName = 32

// A node is a game of a knock-out, or at column 0 an entrant.
type node struct {
	column int
	winner Seat // with no ID after a draw
	over   bool
	bye    bool
	ties   int
	from   []*node
}

// tree returns the nodes that lead to no later game, or false if the games make no tree.
func (b *Bracket) tree() (roots []*node, ok bool) {
	latest := map[string]*node{}
	of := func(seat Seat, bye bool) *node {
		if latest[seat.ID] == nil {
			latest[seat.ID] = &node{winner: seat, over: true, bye: bye}
			roots = append(roots, latest[seat.ID])
		}
		return latest[seat.ID]
	}
	for i, stage := range b.Stages {
		for _, game := range stage.Games {
			if len(game.Seats) != 2 || len(game.Winners()) > 1 {
				return nil, false
			}
			n := of(game.Seats[0], false)
			if game.Replay {
				n.ties++
			} else {
				n = &node{column: i + 1, from: []*node{n, of(game.Seats[1], false)}}
				for j, from := range n.from {
					if from.winner.ID != game.Seats[j].ID || from.column == n.column {
						return nil, false
					}
					latest[from.winner.ID] = n
				}
				roots = append(slices.DeleteFunc(roots, func(root *node) bool { return slices.Contains(n.from, root) }), n)
			}
			n.over, n.winner = game.Over, append(game.Winners(), Seat{})[0]
		}
		for _, seat := range stage.Byes {
			of(seat, true)
		}
	}
	return roots, true
}

// Draw returns lines for a fixed-width font: a tree for a knock-out, and otherwise a list of the games.
func (b *Bracket) Draw(words *lang.Catalog) []string {
	if !b.Knockout {
		return b.list(words)
	}
	roots, _ := b.tree()
	pen := pen{words, make([]int, len(b.Stages)+1)}
	pen.measure(roots)
	var lines []string
	for _, root := range roots {
		block, _ := pen.draw(root, root.column)
		for _, line := range append(block, "") {
			lines = append(lines, strings.TrimRight(line, " ─"))
		}
	}
	return lines[:len(lines)-1]
}

type pen struct {
	words  *lang.Catalog
	widths []int // by column
}

func (p pen) label(n *node) string {
	name := ansi.Truncate(n.winner.Name, widestName, "…")
	switch {
	case !n.over:
		name = p.words.Name("ui.bracket_open")
	case n.winner.ID == "":
		name = p.words.Name("ui.bracket_draw")
	}
	values := new(state.Record).Add("who", name).Add("count", n.ties)
	switch {
	case n.bye:
		return p.words.Text("ui.bracket_bye", values) + " "
	case n.column == 0:
		return name + " "
	case n.ties > 0:
		name = p.words.Text("ui.bracket_ties", values)
	}
	return "├─ " + name + " "
}

func (p pen) measure(nodes []*node) {
	for _, n := range nodes {
		p.widths[n.column] = max(p.widths[n.column], ansi.StringWidth(p.label(n))+1)
		p.measure(n.from)
	}
}

// draw returns a node's lines, all as wide as the columns up to last, and the one that its branch leaves by.
func (p pen) draw(n *node, last int) (lines []string, branch int) {
	lines = []string{p.label(n)}
	if n.from != nil {
		upper, top := p.draw(n.from[0], n.column-1)
		lower, bottom := p.draw(n.from[1], n.column-1)
		middle := strings.Repeat(" ", p.edge(n.column-1)) + lines[0]
		lines, branch, bottom = slices.Concat(upper, []string{middle}, lower), len(upper), len(upper)+1+bottom
		for i := top + 1; i < bottom; i++ {
			if i != branch {
				lines[i] += "│"
			}
		}
		lines[top], lines[bottom] = lines[top]+"┐", lines[bottom]+"┘"
	}
	for i, line := range lines {
		fill := " "
		if i == branch {
			fill = "─"
		}
		lines[i] += strings.Repeat(fill, max(p.edge(last)-ansi.StringWidth(line), 0))
	}
	return lines, branch
}

func (p pen) edge(column int) (width int) {
	for _, w := range p.widths[:column+1] {
		width += w
	}
	return width
}

func (b *Bracket) list(words *lang.Catalog) []string {
	var lines []string
	for i, stage := range b.Stages {
		if i > 0 {
			lines = append(lines, "")
		}
		if stage.Title != "" {
			lines = append(lines, stage.Title)
		}
		for _, game := range numbered(words, stage.Games) {
			lines = append(lines, game.list(words)...)
		}
		if stage.Byes != nil {
			var names []string
			for _, seat := range stage.Byes {
				names = append(names, seat.Name)
			}
			lines = append(lines, "  "+words.Say("ui.bracket_byes", "entrants", strings.Join(names, ", ")))
		}
	}
	return lines
}

// numbered tells apart the games that share a title.
func numbered(words *lang.Catalog, games []InnerGame) []InnerGame {
	games, count, n := slices.Clone(games), map[string]int{}, map[string]int{}
	for _, game := range games {
		if !game.Replay {
			count[game.Title]++
		}
	}
	for i, game := range games {
		if title := game.Title; !game.Replay && count[title] > 1 {
			n[title]++
			games[i].Title = words.Say("ui.bracket_game", "mode", title, "n", n[title], "count", count[title])
		}
	}
	return games
}

// list returns a game's title, and its entrants by place.
func (g InnerGame) list(words *lang.Catalog) []string {
	title := g.Title
	if g.Replay {
		title = words.Say("ui.bracket_again", "mode", title)
	}
	if !g.Over {
		title += ": " + words.Name("ui.bracket_open")
	} else if len(g.Winners()) == 0 {
		title += ": " + words.Name("ui.bracket_draw")
	}
	lines := []string{"  " + title}
	byPlace := func(a, b Seat) int { return cmp.Compare(cmp.Or(a.Place, math.MaxInt), cmp.Or(b.Place, math.MaxInt)) }
	for _, seat := range slices.SortedStableFunc(slices.Values(g.Seats), byPlace) {
		place := "–"
		if seat.Place > 0 {
			place = fmt.Sprint(seat.Place)
		}
		lines = append(lines, fmt.Sprintf("   %2s  %s", place, seat.Name))
	}
	return lines
}
