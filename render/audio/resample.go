package audio

import "math"

const (
	kernelLobes = 12  // of the windowed sinc, on each side
	kernelSteps = 256 // table entries per lobe
)

// resample converts to SampleRate with a windowed sinc, so that low rates gain
// no whistle and high ones do not fold down. A sound that joins is treated as a
// ring, so that it still joins; any other holds its first and last values.
func resample(in []float32, channels, rate int, ring bool) []float32 {
	if rate == SampleRate {
		return in
	}
	kernel := make([]float32, kernelLobes*kernelSteps+2)
	kernel[0] = 1
	for i := 1; i < kernelLobes*kernelSteps; i++ {
		x := math.Pi * float64(i) / kernelSteps
		window := math.Cos(x / (2 * kernelLobes))
		kernel[i] = float32(math.Sin(x) / x * window * window)
	}

	inFrames := len(in) / channels
	outFrames := max(1, int(math.Round(float64(inFrames)*SampleRate/float64(rate))))
	step := float64(inFrames) / float64(outFrames)
	stretch := max(1, step)
	reach, toTable := kernelLobes*stretch, kernelSteps/stretch
	out := make([]float32, outFrames*channels)
	for frame := range outFrames {
		centre := float64(frame) * step
		var left, right, total float32
		for i := int(math.Ceil(centre - reach)); i <= int(centre+reach); i++ {
			at := math.Abs(float64(i)-centre) * toTable
			k := int(at)
			weight := kernel[k] + (kernel[k+1]-kernel[k])*float32(at-float64(k))
			from := max(0, min(i, inFrames-1))
			if ring && from != i {
				from = (i%inFrames + inFrames) % inFrames
			}
			left += weight * in[from*channels]
			right += weight * in[from*channels+channels-1]
			total += weight
		}
		out[frame*channels], out[frame*channels+channels-1] = left/total, right/total
	}
	return out
}
