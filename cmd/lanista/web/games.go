package web

import (
	"path/filepath"

	"lanista/cmd/internal/api"
	"lanista/cmd/internal/disk"
)

// gameFolder keeps games in the server's own folder. With "" it keeps none.
func gameFolder(own string) api.Keeper {
	if own == "" {
		return api.Keeper{}
	}
	return api.Keeper{Store: disk.Files, Folder: filepath.Join(own, "games")}
}
