"""Field selection for the new API."""

from hadoopy.library.field_selection import FieldSelectionHelper
from hadoopy.mapreduce.lib.fieldsel.steps import FieldSelectionMapper, FieldSelectionReducer

__all__ = ["FieldSelectionHelper", "FieldSelectionMapper", "FieldSelectionReducer"]
