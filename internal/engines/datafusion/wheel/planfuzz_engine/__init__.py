"""DataFusion, as a target of the bridge."""
