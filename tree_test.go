package backtrack_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/backtrack/backtrack"
)

// A tree is a search tree written out in full, so that plain recursion can say
// what the engine should find in it.
type tree struct {
	parent          *tree
	children        []*tree
	solved, refused bool
	cost, least     float64 // least is the least cost of any node from here down
	goOn            bool    // of the root: solutions have children
}

// randomTree has about the given number of nodes, shared unevenly.
func randomTree(random *rand.Rand, nodes int) *tree {
	t := &tree{solved: random.IntN(nodes+1) == 0, refused: random.IntN(2*nodes+3) == 0}
	for nodes--; nodes > 0; {
		share := 1 + random.IntN(nodes)
		child := randomTree(random, share)
		child.parent = t
		t.children = append(t.children, child)
		nodes -= share
	}
	t.cost = float64(random.IntN(40) - 5) // few values, so that there are ties
	t.least = t.cost
	for _, child := range t.children {
		t.least = min(t.least, child.least)
	}
	random.Shuffle(len(t.children), func(i, j int) { t.children[i], t.children[j] = t.children[j], t.children[i] })
	return t
}

// A cursor is a place in a tree. A move is the index of a child.
type cursor struct{ at *tree }

func (t *tree) problem() backtrack.Problem[*cursor, int] {
	return backtrack.Problem[*cursor, int]{
		Inputs: "a tree",
		Start:  func() *cursor { return &cursor{t} },
		Moves: func(c *cursor, moves []int) []int {
			for i := range c.at.children {
				moves = append(moves, i)
			}
			return moves
		},
		Check: func(c *cursor, i int) backtrack.Reason {
			if c.at.children[i].refused {
				return "refused"
			}
			return ""
		},
		Apply: func(c *cursor, i int) { c.at = c.at.children[i] },
		Undo: func(c *cursor, i int) {
			if c.at.parent.children[i] != c.at {
				panic("undid a move that was not the last")
			}
			c.at = c.at.parent
		},
		Solved: func(c *cursor) bool { return c.at.solved },

		SolutionsHaveChildren: t.goOn,

		Cost:  func(c *cursor) float64 { return c.at.cost },
		Bound: func(c *cursor) float64 { return c.at.least },
		MovesBelow: func(c *cursor, limit float64, moves []int) []int {
			for i, child := range c.at.children {
				for child.least < limit && len(moves) <= i {
					moves = append(moves, len(moves))
				}
			}
			return moves
		},
	}
}

// comb has at each depth a move that goes on, and then a dead leaf.
func comb(height int) *tree {
	root := new(tree)
	node := root
	for range height {
		node.children = []*tree{{parent: node}, {parent: node}}
		node = node.children[0]
	}
	node.solved = true
	return root
}

// A step is an event and the state that goes with it.
type step struct {
	backtrack.Event[int]
	at *tree
}

type outcome struct {
	steps     []step
	solutions [][]int
	stats     backtrack.Stats
	best      backtrack.Best[int]
}

// searchPlainly skips what is below depth maxDepth.
func (t *tree) searchPlainly(maxDepth int) (o outcome) {
	note := func(kind backtrack.EventKind, depth, move int, reason backtrack.Reason, at *tree) *backtrack.Tally {
		o.steps = append(o.steps, step{backtrack.Event[int]{Kind: kind, Depth: depth, Move: move, Reason: reason}, at})
		if depth == len(o.stats) {
			o.stats = append(o.stats, backtrack.Tally{})
		}
		return &o.stats[depth]
	}
	var visit func(node *tree, path []int, move int)
	visit = func(node *tree, path []int, move int) {
		depth := len(path)
		note(backtrack.Enter, depth, move, "", node).Nodes++
		if depth == maxDepth {
			return
		}
		if node.solved {
			note(backtrack.Solution, depth, move, "", node).Solutions++
			o.solutions = append(o.solutions, slices.Clone(path))
			if node.cost < o.best.Cost {
				o.best.Moves, o.best.Cost, o.best.Found = slices.Clone(path), node.cost, true
			}
			if !t.goOn {
				return
			}
		}
		for i, child := range node.children {
			if child.refused {
				note(backtrack.Reject, depth+1, i, "refused", node).Rejections++
				continue
			}
			visit(child, append(path, i), i)
			note(backtrack.Undo, depth+1, i, "", node)
		}
	}
	o.best = backtrack.Best[int]{Cost: math.Inf(1), Proven: true}
	visit(t, []int{}, 0)
	return o
}
