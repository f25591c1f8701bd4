package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const (
	pageFile   = "lanista.html"
	pageTarget = "js/wasm"
	pageLimit  = 12_000_000 // bytes, so that it can be mailed

	pages   = "cmd/lanista/web/pages"
	pageDir = "cmd/page"
)

// The rulebook is opened from the page, and so has this policy too. It needs its inline style.
const policy = "default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'sha256-%s' 'wasm-unsafe-eval'; worker-src blob:; " +
	"style-src 'unsafe-inline'; img-src data:; require-trusted-types-for 'script'; trusted-types worker"

var (
	styleLink  = regexp.MustCompile(`<link rel="stylesheet" href="(.+?)">\n`)
	scriptLink = regexp.MustCompile(`<script type="module" src="main.js"></script>\n`)
)

// buildPage returns the pages and the engine as one file. Its frame is in it twice: once as the page, and once packed,
// with its slots still empty, for js/parts.js to make shared copies from.
func buildPage() ([]byte, error) {
	engine, err := buildEngine()
	if err != nil {
		return nil, err
	}
	frame, err := buildFrame()
	if err != nil {
		return nil, err
	}
	page := strings.NewReplacer("@@engine@@", pack(engine), "@@frame@@", pack([]byte(frame)), "@@shared@@", "").Replace(frame)
	return []byte(page), checkSize(len(page))
}

func checkSize(size int) error {
	if size >= pageLimit {
		return fmt.Errorf("%s has %d bytes, and must have under %d", pageFile, size, pageLimit)
	}
	return nil
}

func buildEngine() ([]byte, error) {
	stage, err := os.MkdirTemp("", "lanista")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	file := filepath.Join(stage, "engine.wasm")
	if _, err := goTool(pageTarget, "build", "-trimpath", "-ldflags", "-s -w", "-o", file, "./"+pageDir); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// buildFrame returns index.html with all that it links to inside it, and slots for the large parts.
func buildFrame() (string, error) {
	var failed error
	keep := func(text string, err error) string {
		failed = errors.Join(failed, err)
		return text
	}
	read := func(path ...string) string {
		data, err := os.ReadFile(filepath.Join(path...))
		return keep(string(data), err)
	}
	icon := strings.NewReplacer(`"icon.svg"`, `"data:image/svg+xml;base64,`+base64.StdEncoding.EncodeToString([]byte(read(pages, "icon.svg")))+`"`)
	index, style := icon.Replace(read(pages, "index.html")), ""
	for _, link := range styleLink.FindAllStringSubmatch(index, -1) {
		style += read(pages, link[1])
	}
	script := icon.Replace(keep(joinModules(pageDir + "/js/main.js")))
	worker := read(keep(goTool(pageTarget, "env", "GOROOT")), "lib/wasm/wasm_exec.js") + read(pageDir, "js/worker.js")
	hash := sha256.Sum256([]byte(script))
	return strings.NewReplacer(
		"<title>", `<meta http-equiv="Content-Security-Policy" content="`+fmt.Sprintf(policy, base64.StdEncoding.EncodeToString(hash[:]))+"\">\n<title>",
		"</head>", "<style>\n"+style+read(pageDir, "page.css")+"</style>\n</head>",
		"</body>", `<pre id="notices" hidden>`+html.EscapeString(keep(notices(pageTarget, "./"+pageDir)))+"</pre>\n"+
			part("shared", "@@shared@@")+part("frame", "@@frame@@")+part("worker", pack([]byte(worker)))+part("engine", "@@engine@@")+
			`<script type="module">`+script+"</script>\n</body>",
	).Replace(scriptLink.ReplaceAllString(styleLink.ReplaceAllString(index, ""), "")), failed
}

// joinModules returns a module with all that it imports, and with the page's host.js in place of the server's.
func joinModules(entry string) (string, error) {
	host, err := filepath.Abs(pageDir + "/js/host.js")
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: esbuild.FormatESModule, LogLevel: esbuild.LogLevelWarning,
		Plugins: []esbuild.Plugin{{Name: "host", Setup: func(build esbuild.PluginBuild) {
			build.OnResolve(esbuild.OnResolveOptions{Filter: `^\./host\.js$`}, func(esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
				return esbuild.OnResolveResult{Path: host}, err
			})
		}}},
	})
	if len(result.Errors) > 0 {
		return "", errors.New("the pages' modules cannot be joined")
	}
	script := string(result.OutputFiles[0].Contents)
	if strings.Contains(script, "<!--") { // esbuild itself escapes </script
		return "", errors.New(`a script inside a page cannot hold "<!--"`)
	}
	return script, nil
}

func part(id, text string) string {
	return `<script type="text/plain" id="` + id + `">` + text + "</script>\n"
}

// pack returns data gzipped, in base 64.
func pack(data []byte) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	_, _ = zipped.Write(data) // a buffer cannot fail
	_ = zipped.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}
