// Package floats holds the trainer's inner loops: in AVX2 with FMA where the processor has
// them, and in plain Go elsewhere.
//
// Every vector's length is a positive multiple of [Step]. A matrix is a run of such vectors.
package floats

// Step is the number of values that the vector code handles at once.
const Step = 64

// SumRows sets sum to the sum of the chosen rows of a matrix. At least one row is chosen.
func SumRows(sum, matrix []float32, rows []uint16) {
	if !useSIMD {
		sumRowsGo(sum, matrix, rows)
		return
	}
	checkRows(sum, matrix, rows)
	sumRowsSIMD(sum, matrix, rows)
}

// AddToRows adds a vector to each of the chosen rows of a matrix. At least one row is chosen.
func AddToRows(vector, matrix []float32, rows []uint16) {
	if !useSIMD {
		addToRowsGo(vector, matrix, rows)
		return
	}
	checkRows(vector, matrix, rows)
	addToRowsSIMD(vector, matrix, rows)
}

// Activate returns the sum of the weights times the squares of the values, clipped to [0, 1].
func Activate(values, weights []float32) float32 {
	if !useSIMD {
		return activateGo(values, weights)
	}
	checkLength(values)
	return activateSIMD(values, weights[:len(values)])
}

// Backpropagate takes the slope of the loss at Activate's result. It adds the slopes at the
// weights to weightSlopes, and replaces each value by the slope at it.
func Backpropagate(values, weights, weightSlopes []float32, slope float32) {
	if !useSIMD {
		backpropagateGo(values, weights, weightSlopes, slope)
		return
	}
	checkLength(values)
	backpropagateSIMD(values, weights[:len(values)], weightSlopes[:len(values)], slope)
}

// checkLength and checkRows make the bounds checks that assembly lacks.
func checkLength(vector []float32) {
	if len(vector) == 0 || len(vector)%Step != 0 {
		panic("floats: a vector's length is not a multiple of Step")
	}
}

func checkRows(vector, matrix []float32, rows []uint16) {
	checkLength(vector)
	last := rows[0]
	for _, row := range rows {
		last = max(last, row)
	}
	_ = matrix[(int(last)+1)*len(vector)-1]
}

func sumRowsGo(sum, matrix []float32, rows []uint16) {
	clear(sum)
	for _, row := range rows {
		for i, weight := range matrix[int(row)*len(sum):][:len(sum)] {
			sum[i] += weight
		}
	}
}

func addToRowsGo(vector, matrix []float32, rows []uint16) {
	for _, row := range rows {
		target := matrix[int(row)*len(vector):][:len(vector)]
		for i, value := range vector {
			target[i] += value
		}
	}
}

func activateGo(values, weights []float32) float32 {
	var sum float32
	for i, value := range values {
		clipped := min(max(value, 0), 1)
		sum += clipped * clipped * weights[i]
	}
	return sum
}

func backpropagateGo(values, weights, weightSlopes []float32, slope float32) {
	for i, value := range values {
		clipped := min(max(value, 0), 1)
		weightSlopes[i] += slope * clipped * clipped
		values[i] = 0
		if value < 1 {
			values[i] = 2 * slope * clipped * weights[i]
		}
	}
}
