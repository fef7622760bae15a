package stats

import "math"

// Mean estimates the mean of independent values, in constant memory.
type Mean struct {
	count int
	mean  float64
	// squares is the sum of squared distances from the mean.
	squares float64
}

// Add takes in a value.
func (m *Mean) Add(value float64) {
	m.count++
	distance := value - m.mean
	m.mean += distance / float64(m.count)
	m.squares += distance * (value - m.mean)
}

// Count is the number of values.
func (m Mean) Count() int { return m.count }

// Value is their mean, or zero if there are none.
func (m Mean) Value() float64 { return m.mean }

// Margin is half of the mean's 95% interval. It takes two values to know it.
func (m Mean) Margin() (margin float64, known bool) {
	freedom := m.count - 1
	if freedom < 1 {
		return 0, false
	}
	return t95(freedom) * math.Sqrt(m.squares/float64(freedom)/float64(m.count)), true
}

// t95 is to Student's distribution what z95 is to the normal one.
func t95(freedom int) float64 {
	if few := [...]float64{12.706, 4.303, 3.182, 2.776, 2.571, 2.447}; freedom <= len(few) {
		return few[freedom-1]
	}
	// The Cornish-Fisher expansion, which from here on is within 0.002.
	const z, zz = z95, z95 * z95
	n := float64(freedom)
	return z + z*(zz+1)/(4*n) + z*((5*zz+16)*zz+3)/(96*n*n) + z*(((3*zz+19)*zz+17)*zz-15)/(384*n*n*n)
}
