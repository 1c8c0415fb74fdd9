// Package narrow fits numbers of any width into the 64 bits that a plan's values have.
package narrow

import (
	"math/big"
	"strconv"
	"strings"
)

// maxScale is the most fraction digits that a 64-bit decimal can have.
const maxScale = 18

// Decimal is Unscaled / 10^Scale, unless that cannot hold it. Then it is Text.
type Decimal struct {
	Unscaled int64
	Scale    int
	Text     string
}

// Fit returns unscaled / 10^scale. A wide decimal sheds trailing zeros until
// it fits, so that the width of its type does not matter.
func Fit(unscaled *big.Int, scale int) Decimal {
	if unscaled.IsInt64() && scale >= 0 && scale <= maxScale {
		return Decimal{Unscaled: unscaled.Int64(), Scale: scale}
	}
	if unscaled.Sign() == 0 {
		return Decimal{}
	}
	digits, sign := new(big.Int).Abs(unscaled).String(), ""
	if unscaled.Sign() < 0 {
		sign = "-"
	}
	if scale < 0 {
		digits, scale = digits+strings.Repeat("0", -scale), 0
	}
	for scale > 0 && strings.HasSuffix(digits, "0") {
		digits, scale = digits[:len(digits)-1], scale-1
	}
	if n, err := strconv.ParseInt(sign+digits, 10, 64); err == nil && scale <= maxScale {
		return Decimal{Unscaled: n, Scale: scale}
	}
	if scale > 0 {
		digits = strings.Repeat("0", max(0, scale+1-len(digits))) + digits
		digits = digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
	}
	return Decimal{Text: sign + digits}
}
