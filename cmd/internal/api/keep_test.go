package api

import (
	"testing"

	"lanista/cmd/internal/disk"
)

func keeper(t *testing.T) Keeper { return Keeper{disk.Files, t.TempDir()} }
