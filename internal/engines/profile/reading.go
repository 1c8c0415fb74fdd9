package profile

// Reading says how an engine reads SQL that people wrote.
type Reading struct{}
