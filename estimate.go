package backtrack

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// An Estimate is the likely size of a search tree, with the standard error of
// each figure.
type Estimate struct {
	Nodes, NodesStdErr         float64
	Solutions, SolutionsStdErr float64
}

// Estimate finds the likely size of the tree by Knuth's method, from at least two
// probes. A probe follows random moves from the root to a leaf, and supposes that
// every node of each depth is like the one that it met. The mean of many probes
// tends to the true size. The same seed gives the same estimate.
//
// Where most of a tree lies below a few of its branches, the probes may all
// miss them. The estimate and its error are then both too small.
func (p Problem[S, M]) Estimate(ctx context.Context, probes int, seed uint64) (Estimate, error) {
	if err := cmp.Or(p.validate(), ctx.Err()); err != nil {
		return Estimate{}, err
	}
	if probes < 2 {
		return Estimate{}, fmt.Errorf("an estimate needs at least 2 probes, not %d", probes)
	}
	prober := prober[S, M]{Problem: p, state: p.Start(), random: rand.New(rand.NewPCG(seed, 0))}
	var nodes, solutions runningMean
	for range probes {
		probeNodes, probeSolutions := prober.probe(ctx)
		if err := ctx.Err(); err != nil {
			return Estimate{}, err
		}
		nodes.add(probeNodes)
		solutions.add(probeSolutions)
	}
	return Estimate{nodes.mean, nodes.stdErr(), solutions.mean, solutions.stdErr()}, nil
}

type prober[S, M any] struct {
	Problem[S, M]
	state       S
	random      *rand.Rand
	path, moves []M
}

func (p *prober[S, M]) probe(ctx context.Context) (nodes, solutions float64) {
	p.path = p.path[:0]
	for width := 1.0; ctx.Err() == nil; {
		nodes += width
		if p.Solved(p.state) {
			if solutions += width; !p.SolutionsHaveChildren {
				break
			}
		}
		p.moves = append(p.moves[:0], p.Moves(p.state, p.moves[:0])...)
		p.moves = slices.DeleteFunc(p.moves, func(move M) bool { return !p.allows(p.state, move) })
		if len(p.moves) == 0 {
			break
		}
		width *= float64(len(p.moves))
		move := p.moves[p.random.IntN(len(p.moves))]
		p.Apply(p.state, move)
		p.path = append(p.path, move)
	}
	for _, move := range slices.Backward(p.path) {
		p.Undo(p.state, move)
	}
	return nodes, solutions
}

// A runningMean keeps a mean and a sum of squared deviations, by Welford's method.
type runningMean struct{ size, mean, squares float64 }

func (s *runningMean) add(value float64) {
	s.size++
	if math.IsInf(value+s.mean, 0) { // past the range of a float64, where Inf-Inf is NaN
		s.mean, s.squares = math.Inf(1), math.Inf(1)
		return
	}
	deviation := value - s.mean
	s.mean += deviation / s.size
	s.squares += deviation * (value - s.mean)
}

func (s *runningMean) stdErr() float64 { return math.Sqrt(s.squares / (s.size - 1) / s.size) }
