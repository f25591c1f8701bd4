package roster

import (
	"slices"
	"strings"
	"unicode"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// checkKeys refuses a line that nearly names a lasting field which its section lacks.
func (r *Roster) checkKeys(s *section, sort *state.Sort, faults *fault.List) {
	for key, node := range s.node.All {
		if field, _ := r.names.Field(sort, key); field != nil {
			continue
		} else if near := sort.Field(fault.Nearest(key, sort.Names())); near != nil && near.Lasting && r.keys(s, sort, near) == nil {
			faults.Say(node.Place, "ui.roster.near_field", "key", key, "field", fault.Fields(near.Name))
		}
	}
}

// checkGame refuses the game's lasting fields where they would not be read, as under a mistyped [game].
func (r *Roster) checkGame(sort *state.Sort) error {
	if r.game.node != nil {
		return nil
	}
	for _, s := range append([]*section{{node: r.root}}, r.others...) {
		if key := r.lastingKey(s, sort); key != "" {
			return s.node.Get(key).Place.Say("ui.roster.not_in_game", "key", key)
		}
	}
	return nil
}

// lastingKey returns the first key of a section that gives a lasting field, or "".
func (r *Roster) lastingKey(s *section, sort *state.Sort) string {
	for _, field := range lasting(sort) {
		if keys := r.keys(s, sort, field); keys != nil {
			return keys[0]
		}
	}
	return ""
}

// checkNewcomer refuses a new name that may be a known one, since a slip would shed a ban or lose a purse.
func (r *Roster) checkNewcomer(setup *ruleset.Setup, entrant vm.Entrant) error {
	name := knownAs(setup, entrant)
	if slices.ContainsFunc(r.Newcomers, func(newcomer string) bool { return entry.Key(newcomer) == entry.Key(name) }) {
		return nil
	}
	spelt := spell(name)
	for _, s := range r.entrants {
		if spelt.near(s.spelling) {
			return entrant.Place.Say("ui.roster.near_name", "name", name, "known", s.name(), "place", s.place())
		}
	}
	for _, s := range r.others {
		if lang.Fold(name) == lang.Fold(s.name()) && r.lastingKey(s, setup.Mode.Entrant) != "" {
			return s.place().Say("ui.roster.not_in_entrants", "name", name, "key", toml.Key(name))
		}
	}
	for _, other := range setup.Entrants {
		if known := knownAs(setup, other); entry.Key(known) == entry.Key(name) {
			break
		} else if lang.Fold(known) == lang.Fold(name) {
			return entrant.Place.Say("ui.roster.both", "known", known, "name", name)
		}
	}
	return nil
}

// A spelling is a name taken apart, to be held against others.
type spelling struct {
	words  []string // folded
	number string   // that ends it, in digits or Roman capitals
}

func spell(name string) spelling {
	stem := strings.TrimRightFunc(name, unicode.IsDigit)
	if before := strings.TrimRight(name, "IVX"); strings.HasSuffix(before, " ") {
		stem = before
	}
	return spelling{entry.Words(stem), name[len(stem):]}
}

// near reports whether two names differ only by accents, a few letters, the order of their words, or words left out.
func (a spelling) near(b spelling) bool {
	if a.number != b.number || a.words == nil || b.words == nil {
		return false // Flamma II is not Flamma
	}
	wholeA, wholeB := strings.Join(a.words, ""), strings.Join(b.words, "")
	const short = 2 // any such name is a letter or two from any other
	misspelt := max(len(wholeA), len(wholeB)) > short && fault.Nearest(wholeA, []string{wholeB}) != ""
	return wholeA == wholeB || misspelt || within(a.words, b.words) || within(b.words, a.words)
}

// within reports whether all the words are among those of a whole name, perhaps as initials.
func within(words, whole []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(whole, word) }) &&
		!slices.ContainsFunc(words, func(word string) bool {
			return !slices.ContainsFunc(whole, func(full string) bool { return full == word || len(word) == 1 && strings.HasPrefix(full, word) })
		})
}
