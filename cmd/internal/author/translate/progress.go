package translate

import (
	"maps"
	"slices"
	"strings"

	"lanista/cmd/internal/author/check"
	"lanista/vm/rules/lang"
)

// A Tally counts messages, apart from the optional ones.
type Tally struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// Progress says how far a translation has come.
type Progress struct {
	File   string `json:"file"`
	Rules  Tally  `json:"rules"`
	Engine Tally  `json:"engine"`

	Missing []string `json:"missing"`
	Unnamed []string `json:"unnamed"` // names in the rules that no language has a text for; they are in no tally
	Changed []string `json:"changed"` // their source has changed since they were translated
	Unused  []string `json:"unused"`
	Slips   []string `json:"slips"` // what looks wrong in translated messages, each with its file and line
}

// blank reports whether nothing at all has been typed for a message.
func blank(message *lang.Message) bool {
	return message == nil || strings.Join(slices.Collect(maps.Values(message.Forms)), "") == ""
}

// keeps reports whether a file has every translation of an older one, as it was.
func keeps(file, old *lang.File) bool {
	return !slices.ContainsFunc(old.IDs, func(id string) bool {
		return !blank(old.Messages[id]) && (file.Messages[id] == nil || !maps.Equal(file.Messages[id].Forms, old.Messages[id].Forms))
	})
}

// slips returns what check finds in the file, by id.
func (t *Translation) slips() map[string][]check.Finding {
	byID := map[string][]check.Finding{}
	for _, finding := range t.library.Read(t.file) {
		id, _, _ := strings.Cut(finding.Text, ": ")
		byID[id] = append(byID[id], finding)
	}
	for id, message := range t.file.Messages {
		if fault := t.misplaced(message); fault != nil {
			byID[id] = append(byID[id], check.Finding{Fault: *fault})
		}
	}
	return byID
}

// count leaves out the messages that the file need not hold, since the engine or a parent has them.
func (t *Translation) count(progress *Progress) {
	slips := t.slips()
	for _, id := range t.file.IDs {
		for _, slip := range slips[id] {
			progress.Slips = append(progress.Slips, slip.String())
		}
	}
	for _, e := range t.phrases {
		message := t.file.Messages[e.ID]
		if e.Optional || e.spare || message == nil {
			continue
		}
		if e.Source == nil {
			if message.Empty() {
				progress.Unnamed = append(progress.Unnamed, e.ID)
			}
			continue
		}
		tally := &progress.Rules
		if e.Engine {
			tally = &progress.Engine
		}
		if tally.Total++; message.Empty() {
			progress.Missing = append(progress.Missing, e.ID)
		} else if !slices.ContainsFunc(slips[e.ID], func(f check.Finding) bool { return !f.Note }) && !slices.Contains(progress.Changed, e.ID) {
			tally.Done++
		}
	}
}
