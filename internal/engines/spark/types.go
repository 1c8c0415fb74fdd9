package spark

import (
	"github.com/planfuzz/planfuzz/engine"
	"github.com/planfuzz/planfuzz/internal/engines/profile"
	"github.com/planfuzz/planfuzz/plan"
)

func types() []profile.Type {
	return []profile.Type{
		{Name: "TINYINT", Kin: plan.Integer, Stored: true, Samples: "-128;-1;0;1;2;127"},
		{Name: "DECIMAL(38,10)", Kin: plan.Double, Stored: true, Samples: "-1.5;0;0.0000000001;1;1.5;9007199254740993"},
		{Name: "FLOAT", Kin: plan.Double, Stored: true, Samples: "-Infinity;-1.5;0;0.1;1;16777216;NaN"},
		{Name: "TIMESTAMP_LTZ", Kin: plan.Timestamp, Stored: true,
			Samples: "2020-01-01 00:00:00;2019-12-31 23:59:59;2020-02-29 10:00:00;1969-12-31 23:59:59.999999"},
		{Name: "INTERVAL DAY TO SECOND", Stored: true, Samples: "-1 00:00:00;0 00:00:00;0 00:00:00.000001;1 00:00:00;30 00:00:00"},
		{Name: "INTERVAL YEAR TO MONTH", Stored: true, Samples: "-1-0;0-0;0-1;0-11;1-0"},
		{Name: "BINARY", Stored: true, Samples: ";a;ab;é;abcdefghijklm;abcdefghijklz"},
	}
}

func operators() []engine.Function {
	text := []plan.Type{plan.Varchar, plan.Varchar}
	return append(profile.Infix(plan.Varchar, plan.Varchar, plan.Boolean, "ILIKE", "NOT ILIKE"),
		engine.Function{Name: "regexp_like", Params: text, Result: plan.Boolean})
}
