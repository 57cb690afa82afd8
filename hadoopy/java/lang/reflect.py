"""`java.lang.reflect`: only the making of objects."""

from hadoopy.java.exceptions import InvocationTargetException
from hadoopy.java.lang.objects import Constructor

__all__ = ["Constructor", "InvocationTargetException"]
