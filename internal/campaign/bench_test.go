package campaign

import (
	"context"
	"runtime/debug"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/optimizer"
	"github.com/planfuzz/planfuzz/oracle"
	"github.com/planfuzz/planfuzz/rules"
)

type silent struct{}

func (silent) Started(*runfolder.State) {}
func (silent) Tick(*runfolder.State)    {}
func (silent) Found(*runfolder.Entry)   {}

// BenchmarkBuiltin is the whole loop, for profiling. One operation is one case.
func BenchmarkBuiltin(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	b.ReportAllocs()
	_, err := Run(b.Context(), &runfolder.Folder{Dir: b.TempDir()}, Options{
		Config: runfolder.Config{Seed: 1, Shards: 1}, Cases: uint64(b.N), Jobs: 1, ShrinkTime: time.Second, Watcher: silent{},
		Open: func(context.Context) (*Session, error) {
			return &Session{Oracle: &oracle.Oracle{Target: oracle.Builtin(rules.Batches(), optimizer.Options{}, nil)}, Close: func() {}}, nil
		},
	})
	if err != nil {
		b.Fatal(err)
	}
}
