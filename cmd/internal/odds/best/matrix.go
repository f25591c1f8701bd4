package best

import (
	"math"
	"slices"
)

// A Matrix is the score of each row against each column. Side 0 picks a row and wants it high; side 1 a column, and low.
type Matrix [][]float64

// Mixes returns, for each side, the chances of its picks that do best against any reply.
func (m Matrix) Mixes() [2][]float64 {
	floors, ceilings := make([]float64, len(m)), slices.Clone(m[0])
	for i, row := range m {
		floors[i] = slices.Min(row)
		for j, x := range row {
			ceilings[j] = max(ceilings[j], x)
		}
	}
	if low, high := slices.Max(floors), slices.Min(ceilings); high-low < still {
		// Rounding must not choose between equals, or equal steps would be played differently.
		return m.pure(slices.IndexFunc(floors, func(x float64) bool { return x > low-still }), slices.IndexFunc(ceilings, func(x float64) bool { return x < high+still }))
	}
	return m.simplex(slices.Min(floors), slices.Max(ceilings))
}

func (m Matrix) pure(row, column int) [2][]float64 {
	mixes := [2][]float64{make([]float64, len(m)), make([]float64, len(m[0]))}
	mixes[0][row], mixes[1][column] = 1, 1
	return mixes
}

// Bounds returns the least that side 0's mix can score, and the most that side 1's can concede. For the best, they meet.
func (m Matrix) Bounds(mixes [2][]float64) (low, high float64) {
	columns := make([]float64, len(m[0]))
	high = math.Inf(-1)
	for i, row := range m {
		score := 0.0
		for j, x := range row {
			score, columns[j] = score+float64(x*mixes[1][j]), columns[j]+float64(x*mixes[0][i])
		}
		high = max(high, score)
	}
	return slices.Min(columns), high
}

// Turned returns the game as side 1 meets it.
func (m Matrix) Turned() Matrix {
	turned := make(Matrix, len(m[0]))
	for _, row := range m {
		for j, x := range row {
			turned[j] = append(turned[j], 1-x)
		}
	}
	return turned
}

// Twin returns the first row that scores as row i does against every column.
func (m Matrix) Twin(i int) int {
	return slices.IndexFunc(m, func(row []float64) bool { return slices.EqualFunc(row, m[i], near) })
}

// Betters returns rows that, alone or in a mix, never score less than row i and sometimes more; or nil.
// A mix counts only if it always scores more.
func (m Matrix) Betters(i int) (rows []int) {
	gains := make(Matrix, len(m))
	for k, row := range m {
		for j, x := range row {
			gains[k] = append(gains[k], x-m[i][j])
		}
		if slices.Min(gains[k]) > -tie && slices.Max(gains[k]) > tie {
			return []int{k}
		}
	}
	mixes := gains.Mixes()
	if low, _ := gains.Bounds(mixes); low > tie {
		for k, chance := range mixes[0] {
			if chance > 0 {
				rows = append(rows, k)
			}
		}
	}
	return rows
}

// simplex solves the game as a linear program, on a tableau of its scores scaled to lie from 1 to 2.
func (m Matrix) simplex(least, most float64) [2][]float64 {
	rows, columns := len(m), len(m[0])
	t := make(Matrix, rows, rows+1)
	for i, row := range m {
		t[i] = slices.Repeat([]float64{1}, columns+1)
		for j, x := range row {
			t[i][j] += (x - least) / (most - least)
		}
	}
	t = append(t, append(slices.Repeat([]float64{-1}, columns), 0))
	labels := make([]int, rows+columns) // which pick stands at each row, and then at each column
	for i := range labels {
		labels[i] = i
	}
	for range 100 * len(labels) {
		p, q := t.nextPivot()
		if p < 0 {
			break
		}
		t.pivot(p, q)
		labels[p], labels[rows+q] = labels[rows+q], labels[p]
	}
	chances := make([]float64, len(labels))
	for at, label := range labels {
		if at < rows && label >= rows {
			chances[label] = t[at][columns]
		} else if at >= rows && label < rows {
			chances[label] = t[rows][at-rows]
		}
	}
	return [2][]float64{normal(chances[:rows]), normal(chances[rows:])}
}

// nextPivot returns -1 if no step gains. Of rows that bind about alike it takes the largest pivot, which rounds least.
func (m Matrix) nextPivot() (p, q int) {
	const slack, smallest = 1e-13, 1e-11
	rows, last := m[:len(m)-1], len(m[0])-1
	gains := m[len(rows)][:last]
	if p, q = -1, slices.Index(gains, slices.Min(gains)); gains[q] > -slack {
		return p, q
	}
	bound := math.Inf(1)
	for _, row := range rows {
		if row[q] > smallest {
			bound = min(bound, (max(row[last], 0)+slack)/row[q])
		}
	}
	for i, row := range rows {
		if row[q] > smallest && row[last]/row[q] <= bound && (p < 0 || row[q] > rows[p][q]) {
			p = i
		}
	}
	return p, q
}

func (m Matrix) pivot(p, q int) {
	pivot := m[p][q]
	m[p][q] = 1
	for j := range m[p] {
		m[p][j] /= pivot
	}
	for i, row := range m {
		if factor := row[q]; i != p {
			row[q] = 0
			for j := range row {
				row[j] -= float64(factor * m[p][j])
			}
		}
	}
}

// normal makes weights add up to 1, without those that only rounding left.
func normal(weights []float64) []float64 {
	total := 0.0
	for i, weight := range weights {
		if weight < 1e-12 {
			weights[i] = 0
		}
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}
