package api

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"testing/fstest"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/author/scaffold"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

func init() { quickCalls["variant"] = quick((*Service).variant) }

// variant returns a file with only what a page has changed.
func (s *Service) variant(request rulesRequest) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	tried, err := src.playable(request.Sets)
	if err != nil {
		return nil, err
	}
	saved, _ := src.load()
	text, err := scaffold.Changes(filepath.Dir(src.location()), saved, tried)
	if src.home.Path != "" {
		text = "# Keep this file in the folder that holds " + toml.Literal(path.Base(src.reference())) + ".\n" + text
	}
	return Download{src.home.Base() + "-variant.toml", text}, err
}

// playable returns the rules with some changes, if those can be saved and played.
func (src *source) playable(sets []string) (*ruleset.Ruleset, error) {
	tried, err := src.load(sets...)
	if err != nil || len(sets) == 0 {
		return tried, err
	}
	saved, _ := src.load()
	return tried, cmp.Or(src.checkVariant(tried), compare.Playable(saved, tried))
}

// checkVariant loads the variant, to be sure that it is what was tried.
func (src *source) checkVariant(tried *ruleset.Ruleset) error {
	home, err := src.asVariant(tried)
	if err != nil {
		return err
	}
	loaded, err := ruleset.Load(home)
	if err != nil {
		return err
	} else if lost := compare.Cells(tried, loaded); len(lost) > 0 {
		return fmt.Errorf("the change to %s cannot be written as a variant; take it back, and make it in the file by hand", lost[0].Path)
	}
	return nil
}

// asVariant returns a home in memory for a variant that has the tried rules.
func (src *source) asVariant(tried *ruleset.Ruleset) (ruleset.Home, error) {
	saved, _ := src.load()
	text, err := scaffold.Changes(".", saved, tried)
	return ruleset.Home{Name: "variant", Store: src.home.Store, Files: fstest.MapFS{ruleset.MainFile: {Data: []byte(text)}}}, err
}
