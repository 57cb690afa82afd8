"""Chains of mappers for the new API."""

from hadoopy.mapreduce.lib.chain.steps import ChainMapper, ChainReducer

__all__ = ["ChainMapper", "ChainReducer"]
