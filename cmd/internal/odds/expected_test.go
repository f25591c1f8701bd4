package odds_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
)

type means = map[string][]float64 // one for each entrant, or one for the game

type expectation struct {
	game  string
	wins  []float64
	draw  float64
	means means
}

// These were computed from the rules' text, by other programs.
var expected = []expectation{
	{"ave-imperator retiarius murmillo", []float64{0.430832067, 0.542939939}, 0.026227994, means{"dead": {0.311005027, 0.186230040}, "round": {8.571637860}}},
	{"ave-imperator --set records.dice.combat.roll=d20", []float64{0.408050071, 0.590597730}, 0.001352200, means{"dead": {0.443316408, 0.278192126}, "round": {4.922102153}}},
	{"ludi-munera retiarius,tactic=defensive thraex,tactic=total_attack", []float64{0.28, 0.64}, 0.08, means{"dead": {0.384, 0.098}}},
	{"ludi-munera lion bear", []float64{0.55, 0.36}, 0.09, means{"dead": {0.18, 0.275}}},
	{"gladiatori --mode exchange retiarius murmillo", []float64{0.189171811, 0.518389918}, 0.292438272, nil},
	{"gladiadores --mode opposed gladiator,skill=50 gladiator,skill=50", []float64{0.3725, 0.6275}, 0, means{"critical": {0.05, 0.05}, "special": {0.05, 0.05}, "fumble": {0.02, 0.02}}},
	{"../../../testdata/pig --mode one_turn Ann", []float64{0}, 1, means{"score": {8.141794894}}},
}

// So were these, which take too long for every run.
var slowlyExpected = []expectation{
	{"ave-imperator retiarius murmillo --set position=true", []float64{0.554890656, 0.412195816}, 0.032913528, means{"dead": {0.205067689, 0.241538127}, "round": {9.261316361}}},
	{"ave-imperator retiarius,experience=2 murmillo", []float64{0.853407602, 0.131386094}, 0.015206303, means{"dead": {0.061582457, 0.500373483}, "round": {7.936192766}}},
	{"ave-imperator hoplomachus samnite", []float64{0.511788935, 0.482096063}, 0.006115001, means{"dead": {0.270078415, 0.311449131}, "round": {7.073245835}}},
	{"../../../testdata/sharp-trident.toml retiarius murmillo", []float64{0.654859794, 0.307819613}, 0.037320592, means{"dead": {0.130561551, 0.286736610}, "round": {9.715505903}}},
	{"ludi-circenses albata,tactic=2 praesina,tactic=4 russata,tactic=3 veneta,tactic=6", []float64{0.235289068, 0.255605836, 0.248335388, 0.259719707}, 0.00105, means{"crashed": {0.35, 0.15, 0.1, 0.2}}},
}

// patient leaves only the limits that are the same on every machine.
var patient = odds.Options{Method: odds.Exact, Exact: exact.Options{Clock: func() time.Duration { return 0 }}}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-8) {
		t.Errorf("%s is %.10f, want %.10f", what, got, want)
	}
}

func TestOddsComputedElsewhere(t *testing.T) {
	for _, row := range must.HowMany(expected, slices.Concat(expected, slowlyExpected)) {
		t.Run(strings.TrimLeft(row.game, "./"), func(t *testing.T) {
			t.Parallel()
			result, err := patient.WeighOne(t.Context(), trial.Open(t, row.game), nil)
			if err != nil {
				t.Fatal(err)
			}
			near(t, "draw", result.Draw, row.draw)
			for i, win := range row.wins {
				near(t, result.Entrants[i].Name, result.Entrants[i].Win, win)
			}
			for field, wanted := range row.means {
				if got, ok := result.Means[field]; ok {
					near(t, field, got, wanted[0])
					continue
				}
				for i, want := range wanted {
					near(t, field, result.Entrants[i].Means[field], want)
				}
			}
			if result.Unresolved > exact.Tolerance {
				t.Errorf("%g is unresolved", result.Unresolved)
			}
		})
	}
}
