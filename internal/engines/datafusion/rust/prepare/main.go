// Command prepare compiles the native worker into the user's cache, as its
// first use does, and prints the folder of its cargo project. ci/rust runs it.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/planfuzz/planfuzz/internal/engines/datafusion/rust"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

func main() {
	dir, err := rust.Compile(context.Background(), profile.Build{Log: os.Stderr})
	if err != nil {
		fmt.Fprintln(os.Stderr, "planfuzz:", err)
		os.Exit(2)
	}
	fmt.Println(dir)
}
