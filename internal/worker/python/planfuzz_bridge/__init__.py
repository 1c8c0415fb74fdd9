"""Runs an engine from its Python package as a planfuzz worker."""
