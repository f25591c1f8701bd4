package dice

import (
	"math"
	"strings"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-12*max(1, math.Abs(b)) }

func TestKnownOdds(t *testing.T) {
	for _, c := range []struct {
		text         string
		value        int
		chance, mean float64
	}{
		{"2d6", 7, 1.0 / 6, 7},
		{"D6-1", 0, 1.0 / 6, 2.5},
		{"d66", 35, 1.0 / 36, 38.5},
		{"d{1,1,2}", 1, 2.0 / 3, 4.0 / 3},
		{"4d6dl1", 18, 21.0 / 1296, 15869.0 / 1296},
		{"2d20kh1", 20, 39.0 / 400, 13.825},
		{"2d20kl1", 1, 39.0 / 400, 7.175},
		{"d6*d6", 12, 4.0 / 36, 12.25},
		{"d2*1000000000+d2", 2000000001, 0.25, 1500000001.5},
		{"d6!", 13, 1.0 / 216, 4.2},
		{"100d6", 100, math.Pow(6, -100), 350},
		{"1000d6", 1000, 0, 3500},
		{"100d6!", 100, math.Pow(6, -100), 420},
		{"1000d2!", 1000, 0, 3000},
		{"d{0,1,1,1,1,1,1,1,1,1}!", 1, 0.09, 9},
	} {
		odds, err := parsed(t, c.text).Odds()
		if err != nil {
			t.Fatal(err)
		}
		chance := math.NaN()
		for _, o := range odds.Outcomes {
			if o.Value == c.value {
				chance = o.Chance
			}
		}
		if !near(chance, c.chance) || !near(odds.Mean(), c.mean) || odds.Unresolved >= 1e-15 {
			t.Errorf("%s: %d has chance %v, mean %v, unresolved %v", c.text, c.value, chance, odds.Mean(), odds.Unresolved)
		}
	}
}

func TestKeptAndDroppedDiceMakeUpTheWhole(t *testing.T) {
	for _, c := range [][3]string{{"50d10kh10", "50d10dh10", "50d10"}, {"20d6!kh5", "20d6!dh5", "20d6!"}} {
		var means [3]float64
		for i, text := range c {
			odds, err := parsed(t, text).Odds()
			if err != nil {
				t.Fatal(err)
			}
			means[i] = odds.Mean()
		}
		if !near(means[0]+means[1], means[2]) {
			t.Errorf("%v have means %v", c, means)
		}
	}
}

func TestHugeOddsAreRefused(t *testing.T) {
	for _, text := range []string{"1000d1000000", "1000d1000kh500", "d100000*d100000"} {
		e := parsed(t, text)
		if _, err := e.Odds(); err == nil || !strings.Contains(err.Error(), "too long") {
			t.Errorf("%s: got %v", text, err)
		}
		if err := e.Ways(1_000_000, func([]int, int, float64) { t.Fatal("a way was listed") }); err == nil {
			t.Errorf("%s has few ways", text)
		}
	}
}

func TestWaysLimitIsExact(t *testing.T) {
	e, ways := parsed(t, "2d6+d{1,1,2}"), 0
	count := func([]int, int, float64) { ways++ }
	if e.Ways(71, count) == nil || e.Ways(72, count) != nil || ways != 72 {
		t.Errorf("listed %d ways", ways)
	}
}

func TestOpen(t *testing.T) {
	for text, want := range map[string][2]bool{
		"3d6": {}, "d6!": {false, true}, "5-d6!": {true, false}, "d6!-d6!": {true, true}, "0*d6!": {},
		"d6!*(d3-2)": {true, true}, "4d6!kh3": {}, "4d6!dh1": {false, true}, "d{-2,-1}!": {true, false}, "d{-1,0}!": {},
	} {
		if below, above := parsed(t, text).Open(); [2]bool{below, above} != want {
			t.Errorf("%s: open below %v and above %v", text, below, above)
		}
	}
}

func TestNoFacesForAnImpossibleTotal(t *testing.T) {
	for text, total := range map[string]int{"2d6": 13, "d66": 17, "d6!": 12, "2*d6": 5, "3": 2, "d6-1": math.MinInt} {
		if faces, ok := parsed(t, text).Faces(total); ok {
			t.Errorf("%s gives %d with %v", text, total, faces)
		}
	}
}

func TestTotalAllocatesNothing(t *testing.T) {
	for _, text := range []string{"d6", "2d6+1", "4d6!kh3", "100d6dl7*2"} {
		e := parsed(t, text)
		if n := testing.AllocsPerRun(10, func() { s := Key(1).Stream(); e.Total(&s) }); n != 0 {
			t.Errorf("%s allocates %v times", text, n)
		}
	}
}

func TestRollingAgainAndCountingHaveTheOddsWorkedOutByHand(t *testing.T) {
	for text, mean := range map[string]float64{
		"2d6ro1":    2 * (20.0/6 + 3.5/6),
		"2d6rr1":    8,
		"d6ro<=2":   18.0/6 + 3.5/3,
		"5d6cs>=4":  2.5,
		"5d6!cs>=4": 3,           // each die is 6/5 throws
		"d6rr1!":    4 * 5.0 / 4, // and here 5/4
		"d6!ro1":    141.0 / 29,  // a throw's mean is 141/36, and it explodes 7 times in 36
		"4dF":       0,
	} {
		e, stream, rolled := parsed(t, text), Key(1).Stream(), 0
		for range 100_000 {
			rolled += e.Total(&stream)
		}
		if odds, err := e.Odds(); err != nil || math.Abs(odds.Mean()-mean) > 1e-12 || math.Abs(float64(rolled)/100_000-mean) > 0.04 {
			t.Errorf("%s has the mean %v, and rolls %v; want %v (%v)", text, odds.Mean(), float64(rolled)/100_000, mean, err)
		}
	}
}
