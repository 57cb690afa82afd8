"""The order within a HashMap's bucket that holds more than eight keys.

Java then also keeps the bucket as a red-black tree, which shows in iteration: a new key follows its parent in the
tree, and the root moves to the front. The tree here is the textbook's, and serves only to give that order.
"""

from __future__ import annotations

from typing import Generic, TypeVar

from hadoopy.java._values import compare
from hadoopy.java.util._table import Entry

K = TypeVar("K")
V = TypeVar("V")
LEFT, RIGHT = 0, 1


class _Node(Generic[K, V]):
    __slots__ = ("children", "entry", "parent", "red")

    def __init__(self, entry: Entry[K, V], nil: _Node[K, V] | None) -> None:
        """Without `nil`, this is the black node that stands for every missing one."""
        self.entry, self.red = entry, nil is not None
        self.parent: _Node[K, V] = nil or self
        self.children = [self.parent, self.parent]

    def side(self) -> int:
        return LEFT if self.parent.children[LEFT] is self else RIGHT


def _side_for(new: Entry[K, V], old: Entry[K, V]) -> int:
    """Where hashes tie between keys that have no order, Java's choice changes from run to run."""
    if new.hash == old.hash and type(new.key) is type(old.key):
        has_order = isinstance(new.key, str | int | float) or hasattr(new.key, "compareTo")
        return LEFT if has_order and compare(new.key, old.key) < 0 else RIGHT
    return LEFT if new.hash < old.hash else RIGHT


class CrowdedBucket(Generic[K, V]):
    def __init__(self, entries: list[Entry[K, V]]) -> None:
        self.entries = entries
        self._nil = self._root = _Node(entries[0], None)
        self._nodes: dict[int, _Node[K, V]] = {}
        for entry in entries:
            self._insert(entry)
        self._put_root_first()

    def add(self, entry: Entry[K, V]) -> None:
        self.entries.insert(self._position(self._insert(entry)) + 1, entry)
        self._put_root_first()

    def remove(self, entry: Entry[K, V], may_reorder: bool) -> bool:
        """Returns whether the bucket is still a tree."""
        del self.entries[self._position(entry)]
        left, right = self._root.children
        if not self.entries or (may_reorder and self._nil in (right, left, left.children[LEFT])):
            return False
        self._delete(self._nodes.pop(id(entry)))
        if may_reorder:
            self._put_root_first()
        return True

    def _position(self, entry: Entry[K, V]) -> int:
        return list(map(id, self.entries)).index(id(entry))

    def _put_root_first(self) -> None:
        self.entries.insert(0, self.entries.pop(self._position(self._root.entry)))

    def _replace(self, node: _Node[K, V], other: _Node[K, V]) -> None:
        if node is self._root:
            self._root = other
        else:
            node.parent.children[node.side()] = other
        other.parent = node.parent

    def _rotate(self, node: _Node[K, V], side: int) -> None:
        """Moves `node` down towards `side`."""
        riser = node.children[1 - side]
        inner = node.children[1 - side] = riser.children[side]
        if inner is not self._nil:
            inner.parent = node
        self._replace(node, riser)
        riser.children[side], node.parent = node, riser

    def _insert(self, entry: Entry[K, V]) -> Entry[K, V]:
        """Returns the entry under which the new one was hung."""
        node = self._nodes[id(entry)] = _Node(entry, self._nil)
        below, side = self._root, LEFT
        while below is not self._nil:
            node.parent, side = below, _side_for(entry, below.entry)
            below = below.children[side]
        if node.parent is self._nil:
            self._root = node
        else:
            node.parent.children[side] = node
        first_parent = node.parent.entry
        while node.parent.red and node.parent.parent is not self._nil:
            parent, grandparent, side = node.parent, node.parent.parent, node.parent.side()
            uncle = grandparent.children[1 - side]
            if uncle.red:
                parent.red, uncle.red, grandparent.red, node = False, False, True, grandparent
                continue
            if node.side() != side:
                self._rotate(parent, side)
                node = parent
            node.parent.red, grandparent.red = False, True
            self._rotate(grandparent, 1 - side)
        if node is self._root:
            node.red = False
        return first_parent

    def _delete(self, node: _Node[K, V]) -> None:
        if self._nil not in node.children:
            successor = node.children[RIGHT]
            while successor.children[LEFT] is not self._nil:
                successor = successor.children[LEFT]
            node.entry, self._nodes[id(successor.entry)] = successor.entry, node
            node = successor
        child = node.children[node.children[LEFT] is self._nil]
        if child is not self._nil:
            self._replace(node, child)
        if not node.red:
            self._restore_black(node if child is self._nil else child)
        if child is self._nil:
            self._replace(node, child)

    def _restore_black(self, node: _Node[K, V]) -> None:
        while node is not self._root and not node.red:
            parent, side = node.parent, node.side()
            if parent.children[1 - side].red:
                parent.children[1 - side].red, parent.red = False, True
                self._rotate(parent, side)
            sibling = parent.children[1 - side]
            if not any(child.red for child in sibling.children):
                sibling.red, node = sibling is not self._nil, parent
                continue
            if not sibling.children[1 - side].red:
                sibling.children[side].red, sibling.red = False, True
                self._rotate(sibling, 1 - side)
                sibling = parent.children[1 - side]
            sibling.red, parent.red, sibling.children[1 - side].red = parent.red, False, False
            self._rotate(parent, side)
            return
        node.red = False
