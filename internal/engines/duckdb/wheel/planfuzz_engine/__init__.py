"""DuckDB, as a target of the bridge."""
