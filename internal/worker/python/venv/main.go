// Command venv installs Python packages into the user's cache, as NAME@VERSION
// does, and prints the interpreter that has them. ci/engines runs it.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/planfuzz/planfuzz/internal/worker/python"
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: venv PACKAGE[==VERSION]...")
		os.Exit(2)
	}
	interpreter, err := python.Install(context.Background(), os.Stderr, os.Args[1:]...)
	if err != nil {
		fmt.Fprintln(os.Stderr, "planfuzz:", err)
		os.Exit(2)
	}
	fmt.Println(interpreter)
}
