// Perm visits every permutation of 1..N with one of several generators, so that their
// times can be compared. Each prints the sum of the first item XOR the last.
// docs/permutations.md has the same sum in Python.
//
//	go build && time ./perm gonum 11
package main

import (
	"fmt"
	"os"
	"strconv"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/backtrack/backtrack/perm"
)

var generators = map[string]func(items []int) (sum uint64){
	"all": func(items []int) (sum uint64) {
		for p := range perm.Of(items).All() {
			sum += uint64(p[0] ^ p[len(p)-1])
		}
		return sum
	},
	"next": func(p []int) (sum uint64) {
		for more := true; more; more = perm.Next(p) {
			sum += uint64(p[0] ^ p[len(p)-1])
		}
		return sum
	},
	"gonum": func(items []int) (sum uint64) {
		n := len(items)
		p := make([]int, n)
		for generator := combin.NewPermutationGenerator(n, n); generator.Next(); {
			generator.Permutation(p)
			sum += uint64(items[p[0]] ^ items[p[n-1]])
		}
		return sum
	},
}

func main() {
	if len(os.Args) == 3 {
		generate := generators[os.Args[1]]
		if n, err := strconv.Atoi(os.Args[2]); generate != nil && err == nil && n >= 1 && n <= 20 {
			items := make([]int, n)
			for i := range items {
				items[i] = i + 1
			}
			fmt.Println(generate(items))
			return
		}
	}
	fmt.Fprintln(os.Stderr, "usage: perm all|next|gonum N, with N from 1 to 20")
	os.Exit(2)
}
