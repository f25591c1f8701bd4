package disk

import (
	"runtime"
	"syscall"

	"lanista/vm/rules/textfile"
)

func init() {
	add := func(id string, unix syscall.Errno, windows ...syscall.Errno) {
		if runtime.GOOS != "windows" {
			windows = nil
		}
		for _, number := range append(windows, unix) {
			textfile.Causes = append(textfile.Causes, textfile.Cause{Err: number, ID: id})
		}
	}
	// Windows' own numbers, most of which syscall does not name.
	const writeProtect, sharing, locked, handleDiskFull, diskFull, longName = 19, 32, 33, 39, 112, 206
	add("ui.file.is_folder", syscall.EISDIR)
	add("ui.file.not_folder", syscall.ENOTDIR)
	add("ui.file.full", syscall.ENOSPC, diskFull, handleDiskFull)
	add("ui.file.read_only", syscall.EROFS, writeProtect)
	add("ui.file.busy", syscall.EBUSY, sharing, locked)
	add("ui.file.long_name", syscall.ENAMETOOLONG, longName)
}
