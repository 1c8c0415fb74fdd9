package campaign

import (
	"context"
	"runtime/debug"
	"testing"
	"time"

	"github.com/planfuzz/planfuzz/internal/campaign/runfolder"
	"github.com/planfuzz/planfuzz/internal/finding"
	"github.com/planfuzz/planfuzz/optimizer"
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
		Open: func(context.Context) (*finding.Session, error) {
			return finding.OnRules(rules.Batches(), optimizer.Options{}, nil, nil), nil
		},
	})
	if err != nil {
		b.Fatal(err)
	}
}
