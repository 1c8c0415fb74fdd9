package python_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/engine/python"
	"github.com/planfuzz/planfuzz/internal/worker/enginetest"
)

func ExampleNew() {
	e, err := python.New("datafusion", "no/such/python")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer e.Close()
	fmt.Println(e.Run(context.Background(), engine.Request{SQL: "SELECT 1"}))
	// Output: no Python interpreter at "no/such/python"; name one, or let planfuzz install the engine: datafusion@55.0.0
}

func open(t *testing.T, target, interpreter string) engine.Engine {
	e, err := python.New(target, interpreter)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

func wantAdvice(t *testing.T, e engine.Engine, advice string) {
	t.Helper()
	if _, err := e.Describe(t.Context()); err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, advice)
	}
}

func TestMissingModule(t *testing.T) {
	interpreter, err := filepath.Abs(enginetest.Python(t, "duckdb-python"))
	bare := filepath.Join(t.TempDir(), "python")
	if err == nil { // -S hides every installed package
		err = os.WriteFile(bare, fmt.Appendf(nil, "#!/bin/sh\nexec %q -S \"$@\"\n", interpreter), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	wantAdvice(t, open(t, "datafusion", bare), "-m pip install datafusion==55.0.0 pyarrow")
}

func TestMissingJava(t *testing.T) {
	e := open(t, "spark", enginetest.Python(t, "spark"))
	t.Setenv("JAVA_HOME", "")
	t.Setenv("PATH", t.TempDir())
	wantAdvice(t, e, "apt-get install openjdk-17")
}
