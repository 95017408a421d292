package perm_test

import (
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack/perm"
)

func BenchmarkList(b *testing.B) {
	letters := []rune("abcdefghijk")
	for _, c := range []struct {
		name string
		seq  iter.Seq[[]rune]
	}{
		{"distinct", perm.Of(letters).All()},
		{"repeats", perm.Sorted([]rune("mississippis")).All()},
		{"take", perm.Of(letters).Take(7).All()},
		{"derangements", perm.Of(letters[:10]).Derangements().All()},
		{"combinations", perm.Of(make([]rune, 24)).Combinations(8).All()},
		{"subsets", perm.Of(make([]rune, 20)).Subsets().All()},
		{"where", perm.Of(letters[:10]).Where(func([]rune) bool { return true })},
	} {
		b.Run(c.name, func(b *testing.B) {
			count := 0
			for b.Loop() {
				for range c.seq {
					count++
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(count), "ns/perm")
		})
	}
}

func BenchmarkNext(b *testing.B) {
	p := slices.Sorted(slices.Values(rand.Perm(20)))
	for b.Loop() {
		perm.Next(p)
	}
}

func BenchmarkUnrank(b *testing.B) {
	for _, n := range []int{10, 1000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			family := perm.Indices(n)
			rank := new(big.Int).Div(family.Count(), big.NewInt(1_000_003))
			for b.Loop() {
				if _, err := family.Unrank(rank); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
