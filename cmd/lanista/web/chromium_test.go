package web

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"lanista/cmd/trial/must"
)

var chromiumNames = []string{"chromium", "chromium-browser", "google-chrome"}

// chromium is the one tab that all tests use, since opening one costs more than most tests do.
var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findProgram(chromiumNames...)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("force-prefers-reduced-motion", true), // drawing a glide without a GPU is most of a move's cost
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(patience), chromedp.WSURLReadTimeout(patience))
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	atExit = append(atExit, free, stop)
	return ctx, chromedp.Do(ctx)
})

// chromiumTab is a driver.
type chromiumTab struct {
	*testing.T
	ctx context.Context
}

// driveChromium tells complain of each error in the console, until the test ends.
func driveChromium(t *testing.T, complain func(string)) driver {
	needProgram(t, chromiumNames...)
	root, err := chromium()
	must.Do(t, err)
	ctx, shut := context.WithCancel(root)
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			} else if message.IsException() || message.Type == "error" {
				complain(fmt.Sprint(message))
			}
		}
	}()
	t.Cleanup(func() { shut(); <-heard })
	return chromiumTab{t, ctx}
}

func (c chromiumTab) do(actions ...chromedp.Action[chromedp.Void]) {
	c.Helper()
	ctx, stop := context.WithTimeout(c.ctx, patience)
	defer stop()
	must.Do(c, chromedp.Do(ctx, actions...))
}

func (c chromiumTab) result(expression string) string {
	c.Helper()
	ctx, stop := context.WithTimeout(c.ctx, patience)
	defer stop()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
	must.Do(c, err)
	return text
}

func (c chromiumTab) navigate(url string) { c.do(chromedp.Navigate(url)) }
func (c chromiumTab) refresh()            { c.do(chromedp.Reload()) }
func (c chromiumTab) keys(keys string)    { c.do(chromedp.KeyEvent(keys)) }

func (c chromiumTab) resize(width, height int64) { c.do(chromedp.EmulateViewport(width, height)) }

func (c chromiumTab) clickAt(x, y float64, times int) {
	for n := range times {
		c.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(n+1)))
	}
}

func (c chromiumTab) setFiles(selector string, files []string) {
	c.do(chromedp.SetUploadFiles(chromedp.CSS(selector), files))
}

func (c chromiumTab) downloads() string {
	dir := c.TempDir()
	_, err := chromedp.CallBrowser(c.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	must.Do(c, err)
	return dir
}

func (c chromiumTab) picture() []byte {
	png, err := chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
	must.Do(c, err)
	return png
}
