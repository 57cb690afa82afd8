"""The syntax tree. Its kinds of node and their fields are those of tree-sitter-java."""

import functools
from collections.abc import Iterator

import attrs
import tree_sitter
import tree_sitter_java

from hadoopy.port.refusals import Refusal

MAX_DEPTH = 1000

# These hold statements or members, and comments among them. Any other comment moves up to the nearest of these.
_LISTS = {"program", "block", "constructor_body", "switch_block", "switch_block_statement_group"}
_LISTS |= {"class_body", "interface_body", "enum_body", "enum_body_declarations"}


@attrs.define(eq=False)
class Node:
    kind: str
    line: int
    children: list["Node"] = attrs.Factory(list)  # without keywords and punctuation, which are the `tokens`
    tokens: list[str] = attrs.Factory(list)
    fields: dict[str, list["Node"]] = attrs.Factory(dict)
    text: str = ""  # of a name, a literal, a comment or an assertion
    starts_with_child: bool = False  # as `i++` does, and `++i` does not

    def __getitem__(self, field: str) -> "Node":
        return self.fields[field][0]

    def get(self, field: str) -> "Node | None":
        return self.fields[field][0] if field in self.fields else None

    def all(self, field: str) -> list["Node"]:
        return self.fields.get(field, [])

    def find(self, kind: str) -> "Node | None":
        return next((child for child in self.children if child.kind == kind), None)

    def inside(self, kind: str) -> list["Node"]:
        """The children of the child of this kind, if there is one."""
        child = self.find(kind)
        return child.children if child else []

    @property
    def modifiers(self) -> frozenset[str]:
        modifiers = self.find("modifiers")
        return frozenset(modifiers.tokens if modifiers else ())

    @property
    def words(self) -> list[str]:
        """The parts of a dotted name."""
        return [word for child in self.children for word in child.words] if self.children else [self.text]


@functools.cache
def _parser() -> tree_sitter.Parser:
    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))


class Parsed:
    """One file. Its package and its classes' names are known before its tree is built."""

    def __init__(self, text: str) -> None:
        self._root = _parser().parse(text.encode("utf-8", "replace")).root_node
        self.package = ""
        self.class_names: list[str] = []
        for node in self._root.named_children:
            if node.type == "package_declaration":
                names = [child for child in node.named_children if child.type.endswith("identifier")]
                self.package = "".join(_text(names[0]).split()) if names else ""
            elif node.type.endswith("_declaration") and (name := node.child_by_field_name("name")):
                self.class_names.append(_text(name))

    def tree(self) -> Node:
        if self._root.has_error:
            raise _syntax_error(self._root)
        return _build(self._root, [], 0)


def _text(node: tree_sitter.Node) -> str:
    return (node.text or b"").decode()


def _syntax_error(node: tree_sitter.Node) -> Refusal:
    while inner := next((child for child in node.children if child.has_error or child.is_missing), None):
        node = inner
    line = node.start_point.row + 1
    if node.is_missing:
        return Refusal(f"syntax error: {node.type} is missing", line)
    return Refusal(f"syntax error at {_text(node).strip().partition(chr(10))[0][:40]!r}", line)


def _build(source: tree_sitter.Node, stray_comments: list[Node], depth: int) -> Node:
    kind = source.type
    node = Node(kind, source.start_point.row + 1)
    if depth > MAX_DEPTH:
        raise Refusal(f"the code nests more than {MAX_DEPTH} deep", node.line)
    if not source.child_count or kind in ("string_literal", "assert_statement"):
        node.text = _text(source)
    elif kind in _LISTS:
        node.children = list(_items(source, depth))
    else:
        for position, (field, child) in enumerate(_with_fields(source)):
            if child.is_extra:
                stray_comments.append(Node("comment", node.line, text=_text(child)))
                continue
            if not child.is_named:
                node.tokens.append(child.type)
                if not field:
                    continue
            built = _build(child, stray_comments, depth + 1)
            if child.is_named:
                node.starts_with_child |= position == 0
                node.children.append(built)
            if field:
                node.fields.setdefault(field, []).append(built)
    return node


def _with_fields(source: tree_sitter.Node) -> Iterator[tuple[str | None, tree_sitter.Node]]:
    cursor = source.walk()
    has_more = cursor.goto_first_child()
    while has_more and (child := cursor.node):
        yield cursor.field_name, child
        has_more = cursor.goto_next_sibling()


def _items(source: tree_sitter.Node, depth: int) -> Iterator[Node]:
    """Statements or members, with the comments and blank lines between them."""
    last_row = None
    for child in source.children:
        row = child.start_point.row
        if child.is_named and last_row is not None and row > last_row + 1:
            yield Node("comment", row)
        if child.is_extra:
            yield Node("trailing_comment" if row == last_row else "comment", row + 1, text=_text(child))
        elif child.is_named:
            comments: list[Node] = []
            item = _build(child, comments, depth + 1)
            yield from (*comments, item)
        if child.type != "{":
            last_row = child.end_point.row
