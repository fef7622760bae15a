package setup_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/quorum/quorum/voters"
)

func TestRecipesAreWholeConfigs(t *testing.T) {
	page, err := os.ReadFile("../../../docs/recipes.md")
	if err != nil {
		t.Fatal(err)
	}
	var policies []voters.Name
	for _, block := range regexp.MustCompile("(?s)```toml(.*?)```").FindAllSubmatch(page, -1) {
		policies = append(policies, parse(t, string(block[1])).Policy)
	}
	if want := []voters.Name{voters.Practical, voters.Sparring, voters.Veto, voters.Master}; !slices.Equal(policies, want) {
		t.Errorf("got the policies %v, want %v", policies, want)
	}
}
