package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"lanista/cmd/trial/must"
)

var closeChromium = func() {}

func TestMain(m *testing.M) {
	status := m.Run()
	closeChromium()
	os.Exit(status)
}

// onlyLong is for all but one test of each page, since a visit costs Chromium a second or more.
func onlyLong(t *testing.T) {
	if must.HowMany(true, false) {
		t.Skip("this is a long run; set LANISTA_LONG=1")
	}
}

func findChromium() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// chromium is the one tab that all tests use, since opening one costs more than most tests do.
var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium()), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("force-prefers-reduced-motion", true), // drawing a glide without a GPU is most of a move's cost
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(patience), chromedp.WSURLReadTimeout(patience))
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	closeChromium = func() {
		stop()
		free()
	}
	return ctx, chromedp.Do(ctx)
})

// A tab is a server's pages in Chromium. Any error in its console fails the test.
type tab struct {
	*client
	ctx context.Context
}

func visit(t *testing.T, path string) *tab {
	if findChromium() == "" && os.Getenv("LANISTA_REQUIRE_TOOLS") != "" {
		t.Fatal("chromium is not on PATH")
	} else if findChromium() == "" {
		t.Skip("chromium is not on PATH; install it to test the pages")
	}
	root, err := chromium()
	must.Do(t, err)
	c := serve(t, path)
	ctx, shut := context.WithCancel(root)
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			} else if c.restarted.Load() && strings.Contains(fmt.Sprint(message), "net::ERR_") {
				continue // the news of saved files was cut off
			} else if message.IsException() || message.Type == "error" {
				t.Errorf("in the console: %v", message)
			}
		}
	}()
	b := &tab{c, ctx}
	t.Cleanup(func() {
		defer func() { shut(); <-heard }()
		evaluate[chromedp.Void](b, "localStorage.clear(), sessionStorage.clear()") // a later server may get the same port
		b.do(chromedp.Navigate("about:blank"))
	})
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(c.url))
	b.idle()
	if b.text("#language") != "en" {
		b.choose("#language", "en")
	}
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	must.Do(b, chromedp.Do(ctx, actions...))
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.Helper()
	ctx, stop := context.WithTimeout(b.ctx, patience)
	defer stop()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	must.Do(b, err)
	return result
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
	return evaluate[string](b, `[...document.querySelectorAll(%q)].map(e => e.matches("input, select") ? e.value : e.textContent).join("\n")`, selector)
}

func (b *tab) expect(selector, text string) {
	b.Helper()
	if got := b.text(selector); !strings.Contains(got, text) {
		b.Fatalf("%s lacks %q: %s", selector, text, got)
	}
}

// click presses the mouse on the first match, once nothing lies over it.
func (b *tab) click(selector string) {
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
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.idle()
}

func (b *tab) press(keys string) {
	b.do(chromedp.KeyEvent(keys))
	b.idle()
}

func (b *tab) fill(selector, text string) {
	b.Helper()
	b.click(selector)
	evaluate[chromedp.Void](b, "document.activeElement.select()")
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
	b.do(chromedp.Reload())
	b.idle()
}

// save clicks a download, and returns where the file has been put.
func (b *tab) save(selector, name string) string {
	b.Helper()
	dir := b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	must.Do(b, err)
	b.click(selector)
	eventually(b.T, name, func() bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && info.Size() > 0
	})
	return filepath.Join(dir, name)
}
