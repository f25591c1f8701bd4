package worded

import "testing"

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"Ada wins, by 7 votes to 2: +1.": "Ada wins, by 7 votes to 2: +1.",
		"*Ada* <b>_x_</b> [a](b) `c`":    "\\*Ada\\* \\<b\\>\\_x\\_\\</b\\> \\[a\\](b) \\`c\\`",
		"Hail @everyone!":                "Hail `@everyone`!",
		"See https://a.b or example.org": "See `https://a.b` or `example.org`",
		"`@a` #12 :smile: u/ada":         "`'@a'` `#12` `:smile:` `u/ada`",
		"one\n# two\n\n    three":        "one \\# two three",
		"- Ada":                          "\\- Ada",
		"1. Ada":                         "1\\. Ada",
		"Ada &amp; Bea | ~~Cal~~":        "Ada \\&amp; Bea \\| \\~\\~Cal\\~\\~",
	} {
		if got := escape(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestNoNameClosesAFence(t *testing.T) {
	if got := fenced([]string{"```"}); got != "``````text\n```\n``````" {
		t.Error(got)
	}
}
