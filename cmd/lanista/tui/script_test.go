package tui

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"

	"lanista/cmd/trial/must"
)

// TestScripts runs testdata, where a person sits at a game, types, and looks at the screen.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: func(env *testscript.Env) error { env.Values["seat"] = new(seat); return nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"sit": cmdSit, "type": cmdType, "times": cmdTimes, "window": cmdWindow, "shows": cmdShows, "left": cmdLeft, "screenshot": cmdScreenshot,
		},
	})
}

func seatOf(ts *testscript.TestScript) *seat { return ts.Value("seat").(*seat) }

// sit [ENTRANT...] takes the flags of lanista play. The rules "variant" are that folder, with the skirmish for its parent.
func cmdSit(ts *testscript.TestScript, _ bool, args []string) {
	g, flags := game{dir: ts.MkAbs(".")}, pflag.NewFlagSet("sit", pflag.ContinueOnError)
	for name, to := range map[string]*string{"rules": &g.rules, "mode": &g.mode, "set": &g.set, "lang": &g.lang, "view": &g.view, "save": &g.save} {
		flags.StringVar(to, name, "", "")
	}
	flags.BoolVar(&g.dice, "dice", false, "")
	humans := flags.StringArray("human", nil, "")
	ts.Check(flags.Parse(args))
	if g.rules == "variant" {
		g.rules = ts.MkAbs("variant")
		ts.Check(os.CopyFS(ts.MkAbs("variant/parent"), os.DirFS(skirmish)))
	}
	g.entrants, g.humans = strings.Join(flags.Args(), " "), strings.Join(*humans, " ")
	*seatOf(ts) = *sit(ts, g)
}

// type WORD... presses each <Key>, and types any other word.
func cmdType(ts *testscript.TestScript, _ bool, args []string) {
	seatOf(ts).keys(strings.Join(args, " "))
}

// times N type WORD...
func cmdTimes(ts *testscript.TestScript, _ bool, args []string) {
	for range must.Get(strconv.Atoi(args[0])) {
		cmdType(ts, false, args[2:])
	}
}

// window WIDTH HEIGHT
func cmdWindow(ts *testscript.TestScript, _ bool, args []string) {
	seatOf(ts).resize(must.Get(strconv.Atoi(args[0])), must.Get(strconv.Atoi(args[1])))
}

// shows TEXT... wants each on the screen, or with ! none.
func cmdShows(ts *testscript.TestScript, not bool, args []string) { seatOf(ts).check(!not, args) }

// left [TEXT] wants the program to have ended, with a fault that says so much or else with none.
func cmdLeft(ts *testscript.TestScript, not bool, args []string) {
	s := seatOf(ts).hasLeft(!not)
	if (s.fault != nil) != (len(args) > 0) || !strings.Contains(fmt.Sprint(s.fault), strings.Join(args, " ")) || s.left && s.unkept != nil {
		ts.Fatalf("the fault is %v, and the save's is %v", s.fault, s.unkept)
	}
}

// screenshot FILE
func cmdScreenshot(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(seatOf(ts).screen()), 0o666))
}
