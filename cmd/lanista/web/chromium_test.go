package web

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/storage"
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

// act is the one way to work the tab, so that every wait has an end.
func act[T any](c chromiumTab, action chromedp.Action[T]) T {
	c.Helper()
	ctx, stop := context.WithTimeout(c.ctx, patience)
	defer stop()
	answer, err := chromedp.Run(ctx, action)
	must.Do(c, err)
	return answer
}

func (c chromiumTab) result(expression string) string {
	c.Helper()
	return act(c, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) navigate(url string) { act(c, chromedp.Navigate(url)) }
func (c chromiumTab) refresh()            { act(c, chromedp.Reload()) }
func (c chromiumTab) keys(keys string)    { act(c, chromedp.KeyEvent(keys)) }

func (c chromiumTab) resize(width, height int64) { act(c, chromedp.EmulateViewport(width, height)) }

func (c chromiumTab) clickAt(x, y float64, times int) {
	for n := range times {
		act(c, chromedp.MouseClickXY(x, y, chromedp.ClickCount(n+1)))
	}
}

func (c chromiumTab) setFiles(selector string, files []string) {
	act(c, chromedp.SetUploadFiles(chromedp.CSS(selector), files))
}

func (c chromiumTab) downloads() string {
	dir := c.TempDir()
	act(c, func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	})
	return dir
}

func (c chromiumTab) limitStorage(origin string, bytes float64) {
	act(c, func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: &bytes})
	})
}

func (c chromiumTab) picture() []byte { return act(c, chromedp.CaptureScreenshot()) }
