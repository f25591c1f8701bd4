package worded

import (
	"regexp"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/textfile"
)

// Markdown returns the report for a forum. No text in it becomes markup, a link or a mention.
func (r *Report) Markdown() string {
	blocks := paragraphs(r.Lines())
	if heading, lines := r.Drawing(); lines != nil {
		blocks = append(blocks, paragraph(heading), fenced(lines))
	}
	return textfile.Plain(strings.Join(append(blocks, paragraphs(r.Sheets)...), "\n\n") + "\n")
}

func paragraphs(lines []story.Line) []string {
	var blocks, details []string
	for i, line := range lines {
		if line.Style != story.Detail {
			blocks = append(blocks, paragraph(line))
			continue
		}
		details = append(details, strings.TrimRight(line.Text+"  "+line.Where, " "))
		if i+1 == len(lines) || lines[i+1].Style != story.Detail {
			blocks, details = append(blocks, fenced(details)), nil
		}
	}
	return blocks
}

func paragraph(line story.Line) string {
	text, level := escape(line.Text), min(2*line.Depth+1, 5)
	switch line.Style {
	case story.Title:
		return strings.Repeat("#", level) + " " + text
	case story.Heading:
		return strings.Repeat("#", level+1) + " " + text
	case story.Result:
		return "**" + text + "**"
	case story.Private, story.Aside:
		return "*" + text + "*"
	}
	return text
}

// fenced uses more backticks than any name holds.
func fenced(lines []string) string {
	text, fence := strings.Join(lines, "\n"), "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "text\n" + text + "\n" + fence
}

var (
	// Forums make links, mentions and emoji of these even after a backslash, but never of code.
	live     = regexp.MustCompile(`@|://|#[\pL\pN]|[\pL\pN]\.\pL\pL|\d\.\d+\.\d|:[\w+-]+:|(?:^|[^\pL\pN])[ur]/\w`)
	markup   = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&$^]")
	listItem = regexp.MustCompile(`^(\d*)([-+=]|\b[.)])`)
)

// escape returns text as one line that shows as it is.
func escape(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if core := strings.TrimRight(word, ".,;!?"); live.MatchString(core) {
			words[i] = "`" + strings.ReplaceAll(core, "`", "'") + "`" + word[len(core):]
		} else {
			words[i] = markup.ReplaceAllString(word, `\$0`)
		}
	}
	return listItem.ReplaceAllString(strings.Join(words, " "), `$1\$2`)
}
