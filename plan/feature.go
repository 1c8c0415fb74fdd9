package plan

// Feature names something that a case can contain. Runs count features,
// focus on them and go without them, and a dialect lists those that it lacks.
// [AllFeatures] describes each.
type Feature string
