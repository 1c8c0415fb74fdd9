package trino

import (
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/plan"
)

func types() []profile.Type {
	const moments = "2020-01-01 00:00:00;2019-12-31 23:59:59;2020-02-29 10:00:00;1969-12-31 23:59:59"
	return []profile.Type{
		{Name: "TINYINT", Kin: plan.Integer, Samples: "-128;-1;0;1;2;127"},
		{Name: "DECIMAL(38,10)", Kin: plan.Double, Samples: "-1.5;0;0.0000000001;1;1.5;9007199254740993"},
		{Name: "REAL", Kin: plan.Double, Samples: "-Infinity;-1.5;0;0.1;1;16777216"},
		{Name: "TIMESTAMP(0)", Kin: plan.Timestamp, Samples: moments},
		{Name: "TIMESTAMP(12)", Kin: plan.Timestamp, Samples: moments + ";2020-01-01 00:00:00.000000000001"},
		{Name: "TIMESTAMP(3) WITH TIME ZONE", Kin: plan.Timestamp,
			Samples: "2020-01-01 00:00:00 UTC;2020-01-01 01:00:00 +01:00;2020-01-01 00:30:00 +01:00;1969-12-31 23:59:59.999 UTC"},
		{Name: "TIME(6)", Samples: "00:00:00;00:00:00.000001;12:00:00;23:59:59.999999"},
		{Name: "UUID", Samples: "00000000-0000-0000-0000-000000000000;00000000-0000-0000-8000-000000000001;" +
			"7fffffff-ffff-ffff-ffff-ffffffffffff;80000000-0000-0000-0000-000000000000"},
		{Name: "IPADDRESS", Samples: "0.0.0.0;10.0.0.1;128.0.0.0;::1;ffff::"},
	}
}

func operators() []engine.Function {
	return []engine.Function{{Name: "regexp_like", Params: []plan.Type{plan.Varchar, plan.Varchar}, Result: plan.Boolean}}
}
