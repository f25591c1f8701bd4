package story

import (
	"fmt"
	"strings"

	"lanista/vm"
)

// MaxStory bounds the telling of one game, in bytes. A short log can have a very long telling, since messages may be long.
const MaxStory = 24 << 20

// A line and a placeholder each count as so many bytes, even if they come to nothing.
const bytesPerPart = 24

// tellWithin is tell, until the story is too long. It then says so, once, and tells only the result.
func (t *Teller) tellWithin(act *vm.Act) []Line {
	if t.length > MaxStory && (act.Kind != vm.Ended || act.Depth > 0) {
		return nil
	}
	told, at, cut := t.tell(act), act.Place, t.length > MaxStory
	for _, line := range told {
		t.length += bytesPerPart + len(line.Text)
	}
	if act.Kind == vm.Said {
		if m, _ := t.Words.Lookup(act.Label); m != nil {
			at = m.Place
			t.length += len(m.Forms["other"]) + bytesPerPart*strings.Count(m.Forms["other"], "{")
		}
	}
	if t.length > MaxStory && !cut {
		text := fmt.Sprintf("the story passes %d MB here, and the rest is left out; look for a long message that is said often", MaxStory>>20)
		return []Line{{Style: Aside, Text: at.Errorf("%s", text).Error(), Act: act.Index}}
	}
	return told
}
