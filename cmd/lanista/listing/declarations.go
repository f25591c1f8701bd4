package listing

import (
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/lanista/screen"
	"lanista/vm/turn"
)

func joined(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
}

func (p *printer) was(cell *ruletext.Cell) string {
	if cell.Was == nil {
		return ""
	}
	return "(" + p.say("was", "value", cell.Was.Text) + ")"
}

func (p *printer) change(c ruletext.Change) {
	text := joined(": ", c.Label, c.Now)
	if c.Was != "" {
		text += " (" + p.say("was", "value", c.Was) + ")"
	}
	if c.Kept != "" {
		text += " (" + p.say("kept", "value", c.Kept) + ")"
	}
	if c.From != "" {
		text += " (" + p.say("from", "value", c.From) + ")"
	}
	p.item(2, screen.Plain, text, c.Origin)
}

func (p *printer) mode(m ruletext.Mode) {
	p.heading(m.Title, m.Name, m.Origin)
	p.text(2, screen.Plain, m.About)
	for _, phase := range m.Phases {
		p.text(2, screen.Heading, phase.Title)
		p.steps(4, phase.Steps)
	}
}

func (p *printer) steps(indent int, steps []ruletext.Step) {
	for _, step := range steps {
		if step.Kind != turn.Hook {
			if len(step.Steps) > 0 {
				step.Text += ":"
			}
			p.item(indent, screen.Plain, step.Text, step.Origin)
			p.steps(indent+2, step.Steps)
			continue
		}
		if p.item(indent, screen.Strong, step.Name, step.Origin); step.Text != step.Name {
			p.text(indent+2, screen.Faint, step.Text)
		}
		p.text(indent+2, screen.Plain, p.rolls(step.Rolls))
	}
}

// rolls goes by the labels, which are what a rule writer types in a transcript.
func (p *printer) rolls(rolls []ruletext.Roll) string {
	rolls = slices.Clone(rolls)
	for i := range rolls {
		rolls[i].Text = rolls[i].Label
	}
	return ruletext.RollsText(p.words, rolls)
}

func withTakes(name string, takes []string) string {
	if len(takes) == 0 {
		return name
	}
	return name + "(" + strings.Join(takes, ", ") + ")"
}

func (p *printer) formula(f ruletext.Formula) {
	p.item(2, screen.Strong, withTakes(f.Name, f.Takes), f.Origin)
	p.text(4, screen.Plain, joined(" ", joined(" = ", f.Text, f.Comes), p.was(f.Cell)))
}

func (p *printer) hook(h ruletext.Hook) {
	if h.Bot {
		h.Name = "bot." + h.Name
	}
	p.item(2, screen.Strong, h.Name, h.Origin)
	p.text(4, screen.Faint, h.About)
	p.text(4, screen.Plain, p.rolls(h.Rolls))
	if len(h.Questions) > 0 {
		p.text(4, screen.Plain, p.say("asks", "what", strings.Join(h.Questions, ", ")))
	}
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func (p *printer) option(o ruletext.Option) {
	p.item(2, screen.Strong, joined(" ", o.Name, "=", o.Text, bracketed(allowed(o.Bounds)), p.was(o.Cell)), o.Origin)
	p.text(4, screen.Plain, o.About)
}

func (p *printer) sort(s ruletext.Sort) {
	p.out.Gap()
	p.text(0, screen.Strong, s.Title)
	for _, f := range s.Fields {
		text := f.Name
		if f.Label != strings.ReplaceAll(f.Name, "_", " ") && f.Label != f.Name {
			text += " (" + f.Label + ")"
		}
		if text = joined(" ", joined(" = ", text, f.Default), bracketed(allowed(f.Bounds))); f.Secret {
			text += " [" + f.Hidden + "]"
		}
		p.item(2, screen.Plain, text, f.Origin)
	}
}

func (p *printer) entryRule(r ruletext.EntryRule) {
	p.item(2, screen.Strong, joined(" ", r.Name, bracketed(strings.Join(r.Modes, ", "))), r.Origin)
	p.text(4, screen.Plain, joined(" ", r.Text, p.was(r.Cell)))
}

func (p *printer) ruling(r ruletext.Ruling) {
	if p.item(2, screen.Strong, r.Name, r.Origin); r.Option != "" {
		r.Text += " " + p.say("other_reading", "name", r.Option)
	}
	p.text(4, screen.Plain, r.Text)
}
