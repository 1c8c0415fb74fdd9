// Command prepare compiles the native worker into the user's cache, as its
// first use does, and prints the folder of its cargo project. Its argument,
// if any, is the crate's version. ci/rust runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/planfuzz/planfuzz/internal/engines/datafusion/rust"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
)

func main() {
	flag.Parse()
	dir, err := rust.Compile(context.Background(), profile.Build{Version: flag.Arg(0), Log: os.Stderr})
	if err != nil {
		fmt.Fprintln(os.Stderr, "planfuzz:", err)
		os.Exit(2)
	}
	fmt.Println(dir)
}
