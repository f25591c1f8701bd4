package web

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"lanista/cmd/trial/must"
)

var firefoxNames = []string{"firefox-esr", "firefox"}

// It looks up no name, so that it calls nobody.
const firefoxSettings = `user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("ui.prefersReducedMotion", 1);
`

// A session is WebDriver BiDi with Firefox's one tab, a command at a time.
type session struct {
	socket *websocket.Conn
	folder string // of the profile, and of downloads
	tab    string
	count  int
}

var firefox = sync.OnceValues(func() (*session, error) {
	s := &session{folder: must.Get(os.MkdirTemp("", "lanista"))}
	atExit = append(atExit, func() { _ = os.RemoveAll(s.folder) })
	program := exec.Command(findProgram(firefoxNames...), "--headless", "--no-remote", "--remote-debugging-port", "0", "--profile", s.folder)
	log := bufio.NewScanner(must.Get(program.StderrPipe()))
	if err := cmp.Or(os.WriteFile(filepath.Join(s.folder, "user.js"), fmt.Appendf(nil, firefoxSettings, s.folder), 0o666), program.Start()); err != nil {
		return nil, err
	}
	atExit = append(atExit, func() { _, _ = program.Process.Kill(), program.Wait() })
	defer time.AfterFunc(patience, func() { _ = program.Process.Kill() }).Stop()
	for log.Scan() {
		if address, ok := strings.CutPrefix(log.Text(), "WebDriver BiDi listening on "); ok {
			go func() {
				for log.Scan() { // a full pipe would stop Firefox
				}
			}()
			return s, s.begin(address)
		}
	}
	return nil, fmt.Errorf("%s has not started", program.Path)
})

func (s *session) begin(address string) (err error) {
	if s.socket, _, err = websocket.Dial(context.Background(), address+"/session", nil); err != nil { //nolint:bodyclose // it has none
		return err
	}
	s.socket.SetReadLimit(-1)
	var made struct{ Context string } // in the first tab, the address bar keeps the focus
	err = cmp.Or(s.command("session.new", object{"capabilities": object{}}, new(any), nil),
		s.command("browsingContext.create", object{"type": "tab"}, &made, nil),
		s.command("session.subscribe", object{"events": []string{"log.entryAdded"}}, new(any), nil))
	s.tab = made.Context
	return err
}

// command tells complain of the errors that come to the console before its result.
func (s *session) command(method string, params object, result any, complain func(string)) error {
	ctx, stop := context.WithTimeout(context.Background(), patience)
	defer stop()
	s.count++
	err := wsjson.Write(ctx, s.socket, object{"id": s.count, "method": method, "params": params})
	for err == nil {
		var got struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		switch err = wsjson.Read(ctx, s.socket, &got); {
		case got.Error != "":
			return fmt.Errorf("%s: %s: %s", method, got.Error, got.Message)
		case got.ID == s.count:
			return json.Unmarshal(got.Result, result)
		case got.Params.Level == "error" && complain != nil:
			complain(got.Params.Text)
		}
	}
	return err
}

// firefoxTab is a driver.
type firefoxTab struct {
	*testing.T
	*session
	complain func(string)
}

func driveFirefox(t *testing.T, complain func(string)) driver {
	needProgram(t, firefoxNames...)
	s, err := firefox()
	must.Do(t, err)
	return firefoxTab{t, s, complain}
}

type firefoxResult struct {
	Data             []byte
	ExceptionDetails *struct{ Text string }
	Result           struct {
		Value    any
		SharedID string
	}
}

func (f firefoxTab) do(method string, params object) (got firefoxResult) {
	f.Helper()
	params["context"] = f.tab
	if must.Do(f, f.command(method, params, &got, f.complain)); got.ExceptionDetails != nil {
		f.Fatal(got.ExceptionDetails.Text)
	}
	return got
}

func (f firefoxTab) evaluate(expression string) firefoxResult {
	f.Helper()
	return f.do("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true})
}

func (f firefoxTab) result(expression string) string {
	f.Helper()
	return fmt.Sprint(f.evaluate(expression).Result.Value)
}

func (f firefoxTab) navigate(url string) {
	f.do("browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (f firefoxTab) refresh()          { f.do("browsingContext.reload", object{"wait": "complete"}) }
func (f firefoxTab) downloads() string { return f.folder }
func (f firefoxTab) picture() []byte   { return f.do("browsingContext.captureScreenshot", object{}).Data }

func (f firefoxTab) resize(width, height int64) {
	f.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (f firefoxTab) setFiles(selector string, files []string) {
	input := f.evaluate(fmt.Sprintf("document.querySelector(%q)", selector)).Result.SharedID
	f.do("input.setFiles", object{"element": object{"sharedId": input}, "files": files})
}

func (f firefoxTab) perform(device string, actions []object) {
	f.do("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
	f.do("input.releaseActions", object{}) // or else the next click might count as a second
}

func (f firefoxTab) clickAt(x, y float64, times int) {
	actions := []object{{"type": "pointerMove", "x": int(x), "y": int(y)}}
	for range times {
		actions = append(actions, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
	}
	f.perform("pointer", actions)
}

var webDriverKeys = strings.NewReplacer(kb.Backspace, "\uE003", kb.Tab, "\uE004", kb.Enter, "\uE006", "\n", "\uE006", kb.Escape, "\uE00C",
	kb.End, "\uE010", kb.Home, "\uE011", kb.ArrowLeft, "\uE012", kb.ArrowUp, "\uE013", kb.ArrowRight, "\uE014", kb.ArrowDown, "\uE015", kb.Delete, "\uE017")

func (f firefoxTab) keys(keys string) {
	actions := []object{}
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", actions)
}
