"""Spark, as a target of the bridge."""
