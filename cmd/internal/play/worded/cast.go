package worded

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/hex"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// A Badge is how a piece is known, on the board and on its sheet alike.
type Badge struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Mark is two narrow characters, never like a hex's label. Only things of one name share one.
	Mark string `json:"mark"`
	// Colour numbers the sides from 1: a team, or else a master with its pieces, or else one piece. A thing with no master has 0.
	Colour int    `json:"colour"`
	Paint  string `json:"paint,omitempty"`  // its own field "colour", or else its master's
	Fallen bool   `json:"fallen,omitempty"` // out of play
}

// A member is one piece of the view.
type member struct {
	vm.Sheet
	badge  Badge
	master string
	at     *hex.Hex // nil unless it is on the board
	facing *int
	thing  bool // it lies on the board, and does not play
}

// A cast is the pieces of a view, those of the game in hand first.
type cast struct {
	words   *lang.Catalog
	ground  *hex.Board // nil unless the game in hand is played on it
	members []*member
	byID    map[string]*member
}

func newCast(g Game) *cast {
	c := &cast{words: g.Words, byID: map[string]*member{}}
	if g.inHand().Board {
		c.ground = g.View.Board
	}
	// Those who sit a game out may still hold the hexes of an earlier one, and are not things.
	players := map[string]bool{}
	for _, mode := range g.Rules.Modes {
		players[mode.SortName] = true
	}
	for _, playing := range []bool{true, false} {
		for _, sheet := range g.View.Pieces {
			if sheet.Playing == playing {
				players[sheet.Sort.Name] = players[sheet.Sort.Name] || playing
				c.add(sheet, c.ground != nil && (playing || !players[sheet.Sort.Name]))
			}
		}
	}
	c.nameBySort()
	c.giveBadges()
	for _, m := range c.members {
		m.badge.Paint = cmp.Or(m.paint(), c.top(m).paint())
	}
	return c
}

func (m *member) paint() string {
	colour, _ := m.Fields.Get("colour").(string)
	return colour
}

func (c *cast) onBoard(h hex.Hex) bool { return c.ground != nil && c.ground.Has(h) }

func (c *cast) add(sheet vm.Sheet, mayStand bool) {
	m := &member{Sheet: sheet}
	m.badge = Badge{ID: sheet.ID, Name: c.name(sheet.Identity), Fallen: sheet.Fields.Get("in_play") == false}
	if master, ok := sheet.Fields.Get("master").(vm.Identity); ok && sheet.Sort.Field("master") == &sheet.Sort.Fields[state.Master] {
		m.master = master.ID
	}
	if at, ok := sheet.Fields.Get(first(sheet.Sort, state.HexType)).(hex.Hex); ok && mayStand {
		if m.thing = !sheet.Playing; c.onBoard(at) {
			m.at = &at
		}
		if facing, ok := sheet.Fields.Get(first(sheet.Sort, state.FacingType)).(int); ok {
			m.facing = &facing
		}
	}
	c.members, c.byID[sheet.ID] = append(c.members, m), m
}

// name knows a nameless piece by its kind, even one that no language has, sooner than by its ID.
func (c *cast) name(identity vm.Identity) string {
	if identity.Name == "" && identity.Kind != "" {
		identity.ID = identity.Kind
	}
	return story.Value(c.words, identity)
}

// nameBySort calls a pooled piece with no name or kind after its sort, sooner than "item:1".
// Things that lie about may share a name, but others are numbered where there are several.
func (c *cast) nameBySort() {
	bySort := map[string][]*member{}
	for _, m := range c.members {
		if m.Name == "" && m.Kind == "" {
			bySort[m.Sort.Name] = append(bySort[m.Sort.Name], m)
		}
	}
	for sort, members := range bySort {
		for _, m := range members {
			if m.badge.Name = story.Label(c.words, "sort."+sort, sort); len(members) > 1 && !m.thing {
				m.badge.Name += " " + strings.TrimPrefix(m.ID, sort+":")
			}
		}
	}
}

// first returns the name of a sort's first field of a type, or "".
func first(sort *state.Sort, of state.Type) string {
	if i := slices.IndexFunc(sort.Fields, func(f state.Field) bool { return f.Type == of }); i >= 0 {
		return sort.Fields[i].Name
	}
	return ""
}

func (c *cast) giveBadges() {
	colours, taken, things := c.namedColours(), map[string]bool{}, map[string]string{}
	named, last := slices.Collect(maps.Values(colours)), 0
	for _, m := range c.members {
		if m.thing {
			if things[m.badge.Name] == "" {
				things[m.badge.Name] = claim(taken, thingMarks(m.badge.Name))
			}
			if m.badge.Mark = things[m.badge.Name]; c.byID[m.master] != nil {
				m.badge.Colour = c.byID[m.master].badge.Colour
			}
			continue
		}
		side := "piece " + cmp.Or(m.master, m.ID)
		if team, _ := m.Fields.Get("team").(string); c.byID[team] != nil {
			side = "piece " + team // a team that is named after a piece is that piece's side
		} else if team != "" {
			side = "team " + team
		}
		for colours[side] == 0 {
			if last++; !slices.Contains(named, last) {
				colours[side] = last
			}
		}
		m.badge.Colour, m.badge.Mark = colours[side], claim(taken, marks(m.badge.Name))
	}
}

// namedColours keeps the first two colours, blue and red, for any teams that are called so.
func (c *cast) namedColours() map[string]int {
	colours := map[string]int{}
	for _, m := range c.members {
		team, _ := m.Fields.Get("team").(string)
		if i := slices.Index([]string{"blue", "red"}, strings.TrimSuffix(strings.ToLower(team), "s")); i >= 0 {
			colours["team "+team] = i + 1
		}
	}
	return colours
}

const alphabet = "abcdefghijklmnopqrstuvwxyz"

// claim takes the first of the wanted marks that is free, or else any other.
func claim(taken map[string]bool, wanted []string) string {
	for n := 0; ; n++ {
		mark := "??"
		if spare := n - len(wanted); spare < 0 {
			mark = wanted[n]
		} else if spare < len(alphabet)*len(alphabet) {
			mark = strings.ToUpper(string(alphabet[spare/len(alphabet)])) + string(alphabet[spare%len(alphabet)])
		}
		if !taken[mark] || mark == "??" {
			taken[mark] = true
			return mark
		}
	}
}

// marks returns the marks that suit a name, best first: "Fl" for Flamma, and "2G" for Gaul 2.
func marks(name string) []string {
	letters := narrowLetters(name)
	if len(letters) == 0 {
		return nil
	}
	var wanted []string
	initial := string(unicode.ToUpper(letters[0]))
	if n, err := strconv.Atoi(name[len(strings.TrimRight(name, "0123456789")):]); err == nil && n < 10 {
		wanted = append(wanted, strconv.Itoa(n)+initial)
	}
	for _, letter := range append(letters[1:], []rune(alphabet)...) {
		wanted = append(wanted, initial+string(letter))
	}
	return wanted
}

func thingMarks(name string) []string {
	var wanted []string
	for _, letter := range append(narrowLetters(name), []rune(alphabet)...) {
		wanted = append(wanted, "*"+string(letter))
	}
	return wanted
}

func narrowLetters(name string) []rune {
	const wideFrom = 0x2000
	return slices.DeleteFunc([]rune(strings.ToLower(name)), func(r rune) bool {
		return r >= wideFrom || !unicode.IsLetter(r) || !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
	})
}
