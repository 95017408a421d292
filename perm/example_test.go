package perm_test

import (
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"

	"github.com/backtrack/backtrack/perm"
)

func Example() {
	for p := range perm.Of([]string{"red", "green", "blue"}).All() {
		fmt.Println(p)
	}
	// Output:
	// [red green blue]
	// [red blue green]
	// [green red blue]
	// [green blue red]
	// [blue red green]
	// [blue green red]
}

func ExampleCollect() {
	fmt.Println(perm.Collect(perm.Of([]int{1, 2, 3}).All()))
	// Output: [[1 2 3] [1 3 2] [2 1 3] [2 3 1] [3 1 2] [3 2 1]]
}

func ExampleSorted() {
	for p := range perm.Sorted([]rune("eve")).All() {
		fmt.Println(string(p))
	}
	// Output:
	// eev
	// eve
	// vee
}

func ExampleDistinct() {
	fmt.Println(perm.Collect(perm.Distinct([]bool{true, false, true}).All()))
	// Output: [[true true false] [true false true] [false true true]]
}

func ExampleFamily_Take() {
	fmt.Println(perm.Collect(perm.Indices(3).Take(2).All()))
	fmt.Println(perm.Sorted([]rune("mississippi")).Take(4).Count())
	// Output:
	// [[0 1] [0 2] [1 0] [1 2] [2 0] [2 1]]
	// 176
}

func ExampleFamily_Derangements() {
	for p := range perm.Sorted([]rune("banana")).Derangements().All() {
		fmt.Println(string(p))
	}
	// Output:
	// abanan
	// anaban
	// ananab
}

func ExampleFamily_Rank() {
	rank, err := perm.Sorted([]rune("question")).Rank([]rune("question"))
	fmt.Println(rank, err)
	// Output: 24571 <nil>
}

func ExampleFamily_Unrank() {
	p, err := perm.Indices(10).Unrank(big.NewInt(999_999))
	fmt.Println(p, err)
	// Output: [2 7 8 3 9 1 5 4 6 0] <nil>
}

func ExampleFamily_From() {
	rest, err := perm.Indices(3).From(big.NewInt(4))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(perm.Collect(rest))
	// Output: [[2 0 1] [2 1 0]]
}

func ExampleFamily_Random() {
	names := []string{"Ann", "Bob", "Cat", "Dev"}
	drawn, err := perm.Of(names).Derangements().Random(rand.NewPCG(1, 2))
	if err != nil {
		log.Fatal(err)
	}
	for i, name := range names {
		fmt.Println(name, "buys for", drawn[i])
	}
	// Output:
	// Ann buys for Bob
	// Bob buys for Ann
	// Cat buys for Dev
	// Dev buys for Cat
}

// Queens on different rows and columns are a permutation. Testing the diagonals
// of each prefix visits a small part of the 10! permutations.
func ExampleFamily_Where() {
	tests := 0
	safe := func(columns []int) bool {
		tests++
		row := len(columns) - 1
		for earlier, column := range columns[:row] {
			if gap := row - earlier; columns[row] == column+gap || columns[row] == column-gap {
				return false
			}
		}
		return true
	}
	solutions := perm.Collect(perm.Indices(10).Where(safe))
	fmt.Println(len(solutions), "solutions after", tests, "tests")
	// Output: 724 solutions after 110004 tests
}

func ExampleNext() {
	p := []int{1, 1, 5}
	for more := true; more; more = perm.Next(p) {
		fmt.Println(p)
	}
	// Output:
	// [1 1 5]
	// [1 5 1]
	// [5 1 1]
}

func ExampleFamily_Combinations() {
	for pair := range perm.Of([]string{"a", "b", "c"}).Combinations(2).All() {
		fmt.Println(pair)
	}
	fmt.Println(perm.Indices(52).Combinations(5).Count())
	// Output:
	// [a b]
	// [a c]
	// [b c]
	// 2598960
}

func ExampleFamily_Subsets() {
	fmt.Println(perm.Collect(perm.Sorted([]int{2, 1, 2}).Subsets().All()))
	// Output: [[] [1] [1 2] [1 2 2] [2] [2 2]]
}
