package entry

import (
	"path"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// Those who can choose for an entrant. Any other word is the file of a trained player.
const (
	Bot    = "bot"
	Random = "random"
	Best   = "best"
	Person = "person" // only in results: people are seated by name
)

// A Player says who chooses for one entrant.
type Player struct {
	Entrant string   `json:"entrant"`
	Who     string   `json:"player"`
	Before  []string `json:"before,omitempty"` // who had the seat earlier in the game, in order
	Kind    string   `json:"-"`                // of the entrant, by which one with no name is called
}

// Players say who chooses for each entrant. They are nil where the ruleset's bots need no mention.
type Players []Player

// Trained reports whether who is the file of a trained player.
func Trained(who string) bool { return !slices.Contains([]string{Bot, Random, Best, Person}, who) }

// WithoutFolders returns who as a result shows it: a file goes by its own name, which gives no folder away.
func WithoutFolders(who string) string {
	name := path.Base(strings.ReplaceAll(who, `\`, "/"))
	if Trained(who) && !Trained(name) {
		return "./" + name
	}
	return name
}

// Find returns an entrant's player, which is the bot if it has no other.
func (p Players) Find(entrant string) Player {
	if i := slices.IndexFunc(p, func(one Player) bool { return strings.EqualFold(one.Entrant, entrant) }); i >= 0 {
		return p[i]
	}
	return Player{Entrant: entrant, Who: Bot}
}

// Has reports whether who plays any of the entrants.
func (p Players) Has(who string) bool {
	return slices.ContainsFunc(p, func(one Player) bool { return one.Who == who })
}

// Told says in one line who played, or is "" if there is nothing to say.
func (p Players) Told(words *lang.Catalog) string {
	if p == nil {
		return ""
	}
	var groups state.Record
	for _, one := range p {
		who := one.told(words)
		if groups.Index(who) < 0 {
			groups.Add(who, state.List{})
		}
		group := &groups.Values[groups.Index(who)]
		*group = append((*group).(state.List), vm.Identity{Name: one.Entrant, Kind: one.Kind})
	}
	var parts []string
	for who, entrants := range groups.All {
		parts = append(parts, words.Say("ui.players.group", "entrants", entrants, "player", who))
	}
	return words.Say("ui.players.told", "players", strings.Join(parts, "; "))
}

func (p Player) told(words *lang.Catalog) string {
	text := called(words, p.Who)
	for _, who := range slices.Backward(p.Before) {
		text = words.Say("ui.players.then", "first", called(words, who), "next", text)
	}
	return text
}

func called(words *lang.Catalog, who string) string {
	if Trained(who) {
		return words.Say("ui.players.trained", "file", WithoutFolders(who))
	}
	return words.Name("ui.players." + who)
}
