package transcript

import (
	"strings"

	"lanista/vm"
	"lanista/vm/state"
)

// markCopied marks the lines in which a piece that has just been spawned takes the cells of its kind.
// An entrant's cells are not recorded either: a change to one is seen when the game reads it.
// Lines that were played can be held to today's cells; of a file's, only the field's name is known.
func markCopied(lines []Line, game *vm.Game, played bool) {
	var fresh state.Piece
	kinds := map[string]string{}
	for i := range lines {
		line := &lines[i]
		if line.Verb != "set" {
			fresh = state.Game
			continue
		}
		id, field, _ := target(line.Pairs.Keys[0])
		switch v := line.Pairs.Values[0]; {
		case !strings.Contains(id, ":"):
			fresh = state.Game
		case field == "kind":
			kinds[id] = text(v)
		case field == "in_play" && text(v) == "true":
			fresh, _ = game.Layout.Find(id)
		case fresh == state.Game || id != game.Layout.ID(fresh):
			fresh = state.Game
		case played:
			slot, _ := game.Layout.Slot(fresh, field)
			line.copied = isColumn(game.Layout.Sort(fresh), field) && state.Equal(game.Log[line.Number].Value, game.Layout.Initial(slot, kinds[id]))
		default:
			sort := game.Layout.Sort(fresh)
			line.copied = sort.Field(field) == nil || isColumn(sort, field)
		}
	}
}

func isColumn(sort *state.Sort, field string) bool {
	for _, v := range sort.Kinds.All {
		if record, _ := v.(*state.Record); record.Index(field) >= 0 {
			return true
		}
	}
	return false
}
