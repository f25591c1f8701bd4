package main

import "testing"

func TestOnlyAnIconStartsThePages(t *testing.T) {
	defer func(explorer, terminal func() bool) { startedByExplorer, inTerminal = explorer, terminal }(startedByExplorer, inTerminal)
	for _, c := range []struct {
		system             string
		args               []string
		explorer, terminal bool
		want               bool
	}{
		{"windows", []string{`C:\lanista.exe`}, true, true, true},
		{"windows", []string{`C:\lanista.exe`, t.TempDir()}, true, true, true},
		{"windows", []string{`C:\lanista.exe`, "list"}, true, true, false},
		{"windows", []string{`C:\lanista.exe`}, false, true, false},
		{"darwin", []string{"/Downloads/lanista"}, false, true, true},
		{"darwin", []string{"/Downloads/lanista"}, false, false, false},
		{"darwin", []string{"/Downloads/lanista", "list"}, false, true, false},
		{"darwin", []string{"./lanista"}, false, true, false},
		{"linux", []string{"/bin/lanista"}, false, true, false},
	} {
		startedByExplorer, inTerminal = func() bool { return c.explorer }, func() bool { return c.terminal }
		if doubleClicked(c.system, c.args) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
