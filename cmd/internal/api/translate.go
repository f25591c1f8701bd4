package api

import (
	"errors"
	"sync"

	"lanista/cmd/internal/author/translate"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
)

func init() {
	quickCalls["translation"] = quick((*Service).translation)
	quickCalls["translating"] = quick((*Service).translating)
}

// translator remembers the game that is being translated. It goes by the rules' contents, so services can share it.
var translator struct {
	sync.Mutex
	translate.Memory
}

type translationRequest struct {
	rulesRequest
	Tag   string                    `json:"tag"`
	From  string                    `json:"from"` // "" for the file's, or else the reader's
	All   bool                      `json:"all"`
	Edits map[string]translate.Edit `json:"edits"`
	Save  bool                      `json:"save"`
}

type translationReply struct {
	Tag     string             `json:"tag"`
	From    string             `json:"from"`
	Sources []string           `json:"sources"` // the languages that it could be from
	File    string             `json:"file"`
	Plurals []string           `json:"plurals"`
	Rows    []translate.Row    `json:"rows"`
	Refused map[string]problem `json:"refused"` // edits, by id
}

// translation returns all the messages in a language. To save, it first makes the edits and brings the file up to date.
func (s *Service) translation(request translationRequest) (any, error) {
	return s.withTranslation(request, func(src *source, t *translate.Translation) (_ []translate.Row, refused map[string]error, err error) {
		if request.Save {
			if refused, err = t.Edit(request.Edits); err == nil && t.Text() != t.Saved {
				err = s.write(src, t.Inside, t.Saved, t.Text())
			}
		}
		t.All = request.All // only now, lest the file fill with blanks that nobody asked for
		return t.Rows(), refused, err
	})
}

// translating returns the messages that are being typed, with their examples and slips. It saves nothing.
func (s *Service) translating(request translationRequest) (any, error) {
	return s.withTranslation(request, func(_ *source, t *translate.Translation) ([]translate.Row, map[string]error, error) {
		rows, refused := t.Try(request.Edits)
		return rows, refused, nil
	})
}

func (s *Service) withTranslation(request translationRequest, work func(*source, *translate.Translation) ([]translate.Row, map[string]error, error)) (any, error) {
	translator.Lock()
	defer translator.Unlock()
	src, rules, err := s.load(request.rulesRequest)
	if err != nil {
		return nil, err
	} else if !src.home.Writable() {
		return nil, fault.Say("ui.web.shelf_not_own", "name", src.home.Base())
	}
	t, err := translate.Open(src.home.Store, rules, translate.Options{
		Tag: request.Tag, From: request.From, Reads: lang.ForFaults(nil, request.Lang, "").Tag(), Memory: &translator.Memory})
	if err != nil {
		return nil, err
	}
	rows, refused, err := work(src, t)
	reply := translationReply{t.Tag, t.From, rules.Languages(), t.Inside, lang.PluralForms(t.Tag), rows, map[string]problem{}}
	for id, why := range refused {
		p := problem{Text: why.Error()}
		if errors.Is(why, translate.ErrOvertaken) {
			p.Word = "translate_overtaken"
		}
		reply.Refused[id] = p
	}
	return reply, err
}
