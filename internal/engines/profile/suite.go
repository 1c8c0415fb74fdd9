package profile

// Suite is the format of an engine's own tests.
type Suite struct{}
