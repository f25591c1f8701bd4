package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"lanista/cmd/lanista/screen"
)

const (
	barWidth     = 30
	progressWait = 200 * time.Millisecond // before a progress bar shows, and between its updates
)

var barStyle = lipgloss.NewStyle().Foreground(lipgloss.Cyan)

// chartBar paints a share of the full width. Whole and half blocks are all that every Windows console font has.
func chartBar(share float64) string {
	halves := int(math.Round(2 * barWidth * min(max(share, 0), 1)))
	return screen.Paint(barStyle, strings.Repeat("█", halves/2)+strings.Repeat("▌", halves%2))
}

// percentage never rounds the possible to 0%, or the uncertain to 100%.
func percentage(chance float64) string {
	switch text := fmt.Sprintf("%.2f%%", 100*chance); {
	case text == "0.00%" && chance > 0:
		return "<0.01%"
	case text == "100.00%" && chance < 1-1e-11:
		return ">99.99%"
	default:
		return text
	}
}

// showFigures lines up painted cells, with those of the columns from first to last set to the right.
func showFigures(rows [][]string, first, last int) { stdout.Figures("  ", rows, first, last) }

func headings(texts ...string) []string {
	cells := make([]string, len(texts))
	for i, text := range texts {
		cells[i] = screen.Paint(screen.Faint, text)
	}
	return cells
}

// A progressBar is drawn on standard error, if a person is watching that.
type progressBar struct {
	watched, shown bool
	last           time.Time
}

func newProgressBar() *progressBar { return &progressBar{watched: stderr.Terminal(), last: time.Now()} }

func (p *progressBar) show(share float64) {
	if !p.watched || time.Since(p.last) < progressWait {
		return
	}
	p.shown, p.last = true, time.Now()
	bar := chartBar(share)
	fmt.Fprintf(stderr, "\r%s%s %3.0f%%", bar, strings.Repeat("·", barWidth-lipgloss.Width(bar)), 100*share)
}

func (p *progressBar) clear() {
	if p.shown {
		fmt.Fprintf(stderr, "\r%s\r", strings.Repeat(" ", barWidth+len(" 100%^C")))
	}
}
