"""Splits, readers and writers, each written once for both APIs."""
