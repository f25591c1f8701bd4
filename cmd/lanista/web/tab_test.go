package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

var (
	atExit            []func()
	onPage, inFirefox bool // what this pass of the tests is of
)

// TestMain makes a pass for each word of LANISTA_HOSTS. Those in Firefox have only the short tests.
func TestMain(m *testing.M) {
	hosts := strings.Fields(cmp.Or(os.Getenv("LANISTA_HOSTS"), must.HowMany("server", "server page firefox-server firefox-page")))
	status := 0
	for _, host := range hosts {
		if onPage, inFirefox = strings.HasSuffix(host, "page"), strings.HasPrefix(host, "firefox"); m.Run() != 0 {
			fmt.Printf("That was with LANISTA_HOSTS=%s.\n", host)
			status = 1
		}
	}
	for _, end := range slices.Backward(atExit) {
		end()
	}
	os.Exit(status)
}

// onlyLong is for all but one test of each page, since a visit costs a browser a second or more.
func onlyLong(t *testing.T) {
	if must.HowMany(true, inFirefox) {
		t.Skip("this is a long run, in Chromium; set LANISTA_LONG=1")
	}
}

// onlyServer is for a test of what lanista.html does not have.
func onlyServer(t *testing.T) {
	if onPage {
		t.Skip("this is about the server alone")
	}
}

func onlyPage(t *testing.T) {
	if !onPage {
		t.Skip("this is about lanista.html alone; set LANISTA_HOSTS=page")
	}
}

func findProgram(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func needProgram(t *testing.T, names ...string) {
	if findProgram(names...) == "" && os.Getenv("LANISTA_REQUIRE_TOOLS") != "" {
		t.Fatal(names[0], " is not on PATH")
	} else if findProgram(names...) == "" {
		t.Skip(names[0], " is not on PATH; install it to test the pages")
	}
}

// A driver works a browser's tab, and fails the test if it cannot.
type driver interface {
	navigate(url string)
	refresh()
	result(expression string) string // awaits a promise of a text
	clickAt(x, y float64, times int)
	keys(keys string)
	resize(width, height int64)
	setFiles(selector string, files []string)
	downloads() (folder string)
	picture() (png []byte)
}

// A tab is the pages in a browser. Any error in its console fails the test. On lanista.html its client has no server.
type tab struct {
	*client
	driver
	opened string // the ruleset that it was opened on
}

// visit opens the pages on the ruleset at a path, or for "" on the bundled ones.
func visit(t *testing.T, path string) *tab {
	if onPage {
		return visitPage(t, path)
	}
	b := newTab(start(t, path))
	t.Cleanup(func() { b.script("localStorage.clear(), sessionStorage.clear()") }) // a later server may get the same port
	b.load(b.url)
	return b
}

func newTab(c *client) *tab {
	b, drive := &tab{client: c}, driveChromium
	if inFirefox {
		drive = driveFirefox
	}
	b.driver = drive(c.T, func(message string) {
		if !b.restarted.Load() || !strings.Contains(message, "net::ERR_") { // the news of saved files was cut off
			b.Errorf("in the console: %s", message)
		}
	})
	b.Cleanup(func() { b.leave("about:blank") })
	b.resize(1280, 800)
	return b
}

func (b *tab) load(url string) {
	b.navigate(url)
	if b.idle(); b.text("#language") != "en" {
		b.choose("#language", "en")
	}
}

// leave goes elsewhere even if the page would ask about unsaved work.
func (b *tab) leave(url string) {
	if shown := b.text(".problems"); b.Failed() && shown != "" {
		b.Log("the page shows: ", shown)
	}
	b.script("Event.prototype.preventDefault = () => {}")
	b.navigate(url)
}

// evaluate returns what an expression comes to, or what it promises.
func evaluate[T any](b *tab, format string, args ...any) (value T) {
	b.Helper()
	text := b.result("(async () => JSON.stringify(await (" + fmt.Sprintf(format, args...) + ") ?? null))()")
	must.Do(b, json.Unmarshal([]byte(text), &value))
	return value
}

// script runs an expression for what it does.
func (b *tab) script(format string, args ...any) {
	b.Helper()
	evaluate[any](b, "%s, null", fmt.Sprintf("await ("+format+")", args...))
}

func (b *tab) count(selector string) int {
	return evaluate[int](b, "document.querySelectorAll(%q).length", selector)
}

func (b *tab) wait(selector string) {
	b.Helper()
	eventually(b.T, selector, func() bool { return b.count(selector) > 0 })
}

func (b *tab) idle() { b.wait(`main[aria-busy="false"]`) }

// text returns the words of all that matches, or what has been entered in it.
func (b *tab) text(selector string) string {
	return evaluate[string](b, `[...document.querySelectorAll(%q)].map(e => e.matches("input, select, textarea") ? e.value : e.textContent).join("\n")`, selector)
}

func (b *tab) expect(selector, text string) {
	b.Helper()
	if got := b.text(selector); !strings.Contains(got, text) {
		b.Fatalf("%s lacks %q: %s", selector, text, got)
	}
}

func (b *tab) click(selector string) {
	b.Helper()
	b.clicks(selector, 1)
}

// clicks presses the mouse on the first match, once nothing lies over it. Twice is a double click.
func (b *tab) clicks(selector string, times int) {
	b.Helper()
	var at []float64
	eventually(b.T, "a way to click "+selector, func() bool {
		at = evaluate[[]float64](b, `(e => {
			if (!e) return [];
			e.scrollIntoView({ block: "nearest" });
			const r = e.getBoundingClientRect(), at = [r.x + r.width / 2, r.y + r.height / 2];
			return e.contains(document.elementFromPoint(...at)) ? at : [];
		})(document.querySelector(%q))`, selector)
		return len(at) == 2
	})
	b.clickAt(at[0], at[1], times)
	b.idle()
}

func (b *tab) press(keys string) {
	b.keys(keys)
	b.idle()
}

func (b *tab) fill(selector, text string) {
	b.Helper()
	b.click(selector)
	b.script("document.activeElement.select()")
	b.press(text)
}

// choose stands in for a drop-down list, which is the system's and cannot be clicked.
func (b *tab) choose(selector, value string) {
	b.Helper()
	b.wait(selector)
	evaluate[bool](b, `(e => (e.value = %q, e.dispatchEvent(new Event("change"))))(document.querySelector(%q))`, value, selector)
	b.idle()
}

func (b *tab) reload() {
	b.refresh()
	b.idle()
}

// save clicks a download whose name fits a pattern, and returns where the file has been put.
func (b *tab) save(selector, pattern string) string {
	b.Helper()
	var got []string
	dir := b.downloads()
	b.click(selector)
	eventually(b.T, pattern, func() bool {
		got = must.Get(filepath.Glob(filepath.Join(dir, pattern)))
		return len(got) == 1 && b.client.read(got[0]) != ""
	})
	file := filepath.Join(b.TempDir(), filepath.Base(got[0]))
	must.Do(b, os.Rename(got[0], file))
	return file
}

// upload chooses files of this computer's in a file input.
func (b *tab) upload(selector string, files ...string) {
	b.Helper()
	b.wait(selector)
	b.setFiles(selector, files)
	b.idle()
}

// agree says yes to all that the page asks by confirm, until it is loaded again.
func (b *tab) agree() { b.script("window.confirm = () => true") }

// follow opens a link, such as the rulebook's, in this tab.
func (b *tab) follow(selector string) {
	b.Helper()
	b.wait(selector)
	b.navigate(evaluate[string](b, `new Promise(go => {
		const link = document.querySelector(%q);
		window.open = () => ({ location: { replace: go } }); // lanista.html makes the address once it is clicked
		link.hash ? link.click() : go(link.href);
	})`, selector))
}

// shoot saves a picture of the tab in the folder LANISTA_SHOTS, if that is set.
func (b *tab) shoot(name string) {
	if dir := os.Getenv("LANISTA_SHOTS"); dir != "" {
		must.Do(b, os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, name+".png"), b.picture(), 0o666))
	}
}

// literal spells a value in JavaScript.
func literal(value any) string { return string(must.Get(json.Marshal(value))) }
