from hadoopy.io.writables._order import Router
from hadoopy.io.writables._serializer import Serializer

def router_for(partitioner: object, partitions: int, keys: Serializer) -> Router:
    """The partitioner's compiled `_router` where `getPartition` is not overridden, else calls to `getPartition`."""

def hash_partition(key: object, partitions: int) -> int: ...

class HashRouter(Router):
    def __init__(self, partitions: int, keys: Serializer) -> None: ...
