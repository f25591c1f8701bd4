package train

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"

	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// Format is the number of the file's layout, of the network's shape, and of the features' keys.
const Format = 1

const fileKind = "player"

// mostWeight is far beyond any weight that is learned, and keeps every sum finite.
const mostWeight = 1e6

// A heading is what every format begins with.
type heading struct {
	Lanista string `json:"lanista"`
	Format  int    `json:"format"`
}

type file struct {
	heading
	Rules    string             `json:"rules"`
	Games    int                `json:"games"`
	Seed     uint64             `json:"seed"`
	Timeless bool               `json:"timeless"`
	Open     map[string]float64 `json:"open"`
	Check    uint32             `json:"check"`   // the CRC-32 of the weights
	Weights  []byte             `json:"weights"` // storedRows, little-endian
}

type storedRow struct {
	Key     dice.Key
	Weights row
}

// Text returns the player as its file holds it.
func (p *Player) Text() string {
	rows := make([]storedRow, len(p.net.rows))
	for i := range rows {
		rows[i] = storedRow{p.net.keys[i], p.net.rows[i]}
	}
	// Neither call can fail on these types.
	weights, _ := binary.Append(nil, binary.LittleEndian, rows)
	text, _ := json.MarshalIndent(file{heading{fileKind, Format}, p.rules, p.Games, p.Seed, p.timeless, p.open, crc32.ChecksumIEEE(weights), weights}, "", "  ")
	return string(text) + "\n"
}

// Parse reads a player's file. name is the file as errors show it. A refusal is a fault.Input.
func Parse(name, text string) (*Player, error) {
	player, err := parse(text)
	if err != nil {
		return nil, fault.BadInput(fault.Place{File: name}.Wrap(err))
	}
	return player, nil
}

var (
	errNoPlayer = fault.Say("ui.saved.no_player")
	errDamaged  = fault.Say("ui.saved.player_damaged")
)

func parse(text string) (*Player, error) {
	var f file
	err := json.Unmarshal([]byte(text), &f) // it reads all that it can, so a newer file's heading too
	switch {
	case f.Lanista == fileKind && f.Format > Format:
		return nil, fault.Say("ui.saved.player_newer", "version", f.Format, "format", Format)
	case f.Lanista != fileKind && !strings.Contains(text, `"lanista": "`+fileKind+`"`):
		return nil, errNoPlayer
	case err != nil || f.Format < 1 || f.Check != crc32.ChecksumIEEE(f.Weights):
		return nil, errDamaged
	}
	for _, share := range f.Open {
		if share < 0 || share > 1 {
			return nil, errDamaged
		}
	}
	net, err := parseWeights(f.Weights)
	return &Player{Games: f.Games, Seed: f.Seed, rules: f.Rules, net: net, timeless: f.Timeless, open: f.Open}, err
}

func parseWeights(data []byte) (*network, error) {
	rows := make([]storedRow, len(data)/binary.Size(storedRow{}))
	if n, err := binary.Decode(data, binary.LittleEndian, rows); err != nil || n != len(data) || n == 0 {
		return nil, errDamaged
	}
	net := &network{index: map[dice.Key]int32{}}
	for _, stored := range rows {
		for _, weight := range stored.Weights {
			if sound := -mostWeight < weight && weight < mostWeight; !sound {
				return nil, errDamaged
			}
		}
		net.add(stored.Key, stored.Weights)
	}
	return net, nil
}

// TaughtOn reports whether these are the very rules that the player was taught on, whatever their folder or language.
func (p *Player) TaughtOn(rules *ruleset.Ruleset) bool { return p.rules == fingerprint(rules) }

func fingerprint(rules *ruleset.Ruleset) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(wholeText(rules))))
}

// wholeText returns the merged TOML and all the Lua.
func wholeText(rules *ruleset.Ruleset) string {
	var text strings.Builder
	fmt.Fprintln(&text, toml.Literal(rules.Doc.Data("")))
	for _, layer := range rules.Program.Layers {
		for _, source := range layer {
			fmt.Fprintln(&text, source.Text)
		}
	}
	return text.String()
}
