//go:build js

package main

import (
	"syscall/js"
	"time"

	"lanista/cmd/page/mirror"
)

// exchange is a mirror.Exchange with js/storage.js.
func exchange(seen int, writes []mirror.Record) (news []mirror.Record, written bool) {
	var sent []any
	for _, r := range writes {
		data := js.Null()
		if r.Data != nil {
			data = js.Global().Get("Uint8Array").New(len(r.Data))
			js.CopyBytesToJS(data, r.Data)
		}
		sent = append(sent, map[string]any{"path": r.Path, "data": data})
	}
	answered := make(chan js.Value, 1)
	hear := js.FuncOf(func(_ js.Value, args []js.Value) any { answered <- args[0]; return nil })
	defer hear.Release()
	worker.Call("exchange", seen, sent, hear)
	answer := <-answered
	for i := range answer.Get("news").Length() {
		news = append(news, record(answer.Get("news").Index(i)))
	}
	return news, answer.Get("written").Bool()
}

func record(v js.Value) mirror.Record {
	r := mirror.Record{Path: v.Get("path").String(), Revision: v.Get("revision").Int(), Time: time.UnixMilli(int64(v.Get("time").Float()))}
	if data := v.Get("data"); !data.IsNull() {
		r.Data = make([]byte, data.Length())
		js.CopyBytesToGo(r.Data, data)
	}
	return r
}
