"""Partitioners, chains, aggregators, samplers and job graphs, each written once for both APIs."""
