package learn

// result is how a vote went. The winner is the zero value if nobody voted.
type result[T comparable] struct {
	winner T
	// share is the winner's part of the weight, and count the number of examples that chose it.
	share float64
	count int
}

// vote asks each example for its choice. One that has none returns false. The first to reach the highest weight wins.
func vote[T comparable](examples []*example, choose func(*example) (T, bool)) result[T] {
	var r result[T]
	weights, counts, total := map[T]float64{}, map[T]int{}, 0.0
	for _, e := range examples {
		choice, votes := choose(e)
		if !votes {
			continue
		}
		weights[choice] += e.sample.weight
		counts[choice]++
		total += e.sample.weight
		if len(weights) == 1 || weights[choice] > weights[r.winner] {
			r.winner = choice
		}
	}
	if total > 0 {
		r.share, r.count = weights[r.winner]/total, counts[r.winner]
	}
	return r
}

func count[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
