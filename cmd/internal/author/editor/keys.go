package editor

import "lanista/vm/rules/ruleset"

var houseRule = flag.says("Marks what the source does not give.")

func topKeys() map[string]shape {
	return map[string]shape{
		"format":   shape{"enum": []int{ruleset.Format}}.says("The version of the file format."),
		"extends":  oneOrMore(text).says("The parent of this variant: a bundled name, or a path from this folder. A list combines variants of one game."),
		"remove":   oneOrMore(text).says(`Paths to delete from the parent first, such as "records.TABLE.ROW".`),
		"include":  oneOrMore(choice(ruleset.Includes())).says("Shared scripts, tables and messages to take in."),
		"language": text.says("The tag of the language that the ruleset is written in."),
		"credits":  text.says("Who made the game."),

		"options": named(either(ref("value"), keyed(ruleset.OptionKeys, fieldKeys))).says("The switches, which --set can change."),
		"state":   named(named(either(ref("value"), keyed(ruleset.FieldKeys, fieldKeys)))).says("The fields of entrant, game and other sorts of piece."),
		"modes":   named(keyed(ruleset.ModeKeys, modeKeys)).says("The ways to play. The first is the default."),
		"steps":   named(ref("steps")).says("Named lists of steps, which modes use as they would a hook."),

		"records":   named(named(shape{"type": "object"})).says("Tables of named records, such as the kinds of entrant."),
		"ranges":    named(rows).says(`Tables that are read by number. A row's key is like 6, 2-6, "10+" or "<=0".`),
		"matrix":    named(named(named(scalar))).says("Tables that are read by row and column."),
		"modifiers": named(named(either(ref("value"), keyed(ruleset.TermKeys, formulaKeys)))).says("Sums whose terms are named."),
		"formulas":  named(either(plain, keyed(ruleset.FormulaKeys, formulaKeys))).says("Values worked out from the state and the tables."),

		"entry_rules": named(keyed(ruleset.EntryRuleKeys, entryRuleKeys)).says("Conditions that each entrant must meet."),
		"aliases":     named(text).says("Other spellings of kinds and fields at entry."),
		"rulings":     named(keyed(ruleset.RulingKeys, rulingKeys)).says(`The readings of a source. The words are the message "ruling.NAME".`),
		"board":       keyed(ruleset.BoardKeys, boardKeys).says("The hex map."),
		"sheet":       named(named(plain)).says("Formulas that the sheets of entrant, game and other sorts of piece show."),
		"book":        named(keyed(ruleset.ChapterKeys, chapterKeys)).says(`The rulebook's chapters. The words are the message "book.NAME".`),
	}
}

var rows = shape{"type": "object", "properties": shape{"roll": text.says(`The table's own dice, such as "2d6".`), "house_rule": houseRule}}

var fieldKeys = map[string]shape{
	"default":   ref("value").says("The first value."),
	"type":      choice(ruleset.FieldTypes).says("What it holds, where no default shows that."),
	"choices":   editable(scalar).says("All that it may hold."),
	"min":       whole.says("The least that it may hold."),
	"max":       whole.says("The most that it may hold."),
	"aliases":   named(scalar).says("Other spellings at entry, each with the value that it means."),
	"genders":   named(text).says("The gender, m, f or n, that each of these values gives an entrant."),
	"secret":    flag.says("Only its entrant and the referee see it."),
	"face_down": flag.says("On a list, such as a hand: others see only how many items it has. It hides no dice."),
	"keep":      flag.says("An inner game does not reset it."),
	"lasting":   flag.says("A roster carries it from one event to the next."),
	"sheet":     flag.says("With false, it is left off the entrant's sheet."),
	"entry":     flag.says("With false, no entry sheet or set-up form asks for it."),
	"link":      flag.says("On a piece field: the board draws a line to that piece."),
}

var modeKeys = map[string]shape{
	"like":       text.says("Another mode, from which it takes every key that it lacks."),
	"entrants":   either(whole, text).says(`How many play: 2, or "2-6".`),
	"kinds":      text.says("The records table that entrants come from."),
	"sample":     ref("names").says("The line-up when none is given."),
	"setup":      ref("steps").says("The steps before the first round."),
	"round":      ref("steps").says("The steps that repeat until there is a result."),
	"max_rounds": either(whole, text).says("A number, or a formula of options and tables."),
	"finish":     ref("steps").says("The steps after the last round."),
	"report":     closed(map[string]shape{"entrant": ref("names"), "game": ref("names")}).says("The fields and formulas that odds and sim average."),
	"pieces":     named(either(whole, keyed(ruleset.PoolKeys, poolKeys))).says("Pools of other pieces, by sort."),
	"sort":       text.says("The [state] table that its entrants have their fields from."),
	"board":      flag.says("With false, it does not use the ruleset's board."),
	"inner":      flag.says("It is only played inside another mode."),
	"roster":     text.says("The field that a roster knows an entrant by."),
}

var poolKeys = map[string]shape{
	"max":   whole.says("How many can be in play at once."),
	"kinds": text.says("The records table that they come from."),
}

var stepKeys = map[string]shape{
	"each":     ref("steps").says("Steps to run once for each entrant in play."),
	"repeat":   ref("steps").says("Steps to run again and again."),
	"run":      ref("steps").says("Steps to run once."),
	"tied":     ref("steps").says("Steps to run once for each set of entrants with the same order."),
	"play":     text.says("A mode to play as an inner game."),
	"after":    ref("steps").says("Steps to run after each inner game."),
	"groups":   plain.says("A formula: the lists of entrants who play each inner game."),
	"order":    plain.says("A formula: the highest goes first."),
	"until":    plain.says("A formula, tested after each pass."),
	"when":     plain.says("A formula: skip the step unless it holds."),
	"together": flag.says("All start from the same state, and see no other's answers."),
}

var formulaKeys = map[string]shape{
	"is":    plain.says("The formula. In a variant, base is the one that it replaces."),
	"takes": ref("names").says("The values that a hook or another formula passes in."),
	"add":   plain.says("A number or a formula."),
	"when":  plain.says("A formula: the term counts only if it holds."),
}

var entryRuleKeys = map[string]shape{
	"require": plain.says("A formula that must hold for each entrant."),
	"modes":   ref("names").says("The modes that it applies to; all, if left out."),
	"values":  named(plain).says("A formula for each further placeholder of its message."),
}

var rulingKeys = map[string]shape{"option": text.says("The switch for the other reading.")}

var boardKeys = map[string]shape{
	"shape":   choice(ruleset.BoardShapes).says("A hexagon has a radius; a rectangle has a width and a height."),
	"radius":  whole.says("The hexes from the centre to an edge."),
	"width":   whole.says("The number of columns."),
	"height":  whole.says("The number of rows."),
	"without": ref("names").says(`The labels of holes, such as "F6".`),
	"terrain": text.says("The records table of terrain. Each row has a sign, and may have cost, blocks_move and blocks_sight."),
	"map":     text.says("A line for each row of the board, with a terrain's sign for each hex."),
}

var chapterKeys = map[string]shape{
	"values": named(plain).says("A formula of options and tables for each placeholder."),
	"tables": ref("names").says("The tables and modifiers printed with it."),
}
