package api

import (
	"io/fs"
	"testing"
)

func keeper(*testing.T) Keeper { return keptGames{} }

// keptGames is a Keeper in memory.
type keptGames map[string]string

func (k keptGames) Read(id string) (name, text string, err error) {
	if k[id] == "" {
		return "", "", fs.ErrNotExist
	}
	return id, k[id], nil
}

func (k keptGames) Replace(id, _, text string) error {
	k[id] = text
	return nil
}

func (k keptGames) SetAside(id, text string) error { return k.Replace(id+"-before", "", text) }
func (k keptGames) Remove(id string)               { delete(k, id) }
