"""Comments, and the members that they belong to."""

from collections.abc import Sequence

import attrs

from hadoopy.port.parse import literals
from hadoopy.port.print.code import Line, comment, docstring, located
from hadoopy.port.type.tree import Comment, Statement


def remarks(*nodes: Comment) -> list[Line]:
    lines: list[Line] = []
    for node in nodes:
        lines += comment(literals.comment(node.text), node.is_trailing) if node.text else [Line("")]
    return lines


def code_of(statements: Sequence[Statement]) -> list[Statement]:
    return [statement for statement in statements if not isinstance(statement, Comment)]


@attrs.frozen
class Member:
    """A member, with the comments that stand above it and at the end of its line."""

    before: list[Comment]
    node: Statement | None
    after: list[Comment] = attrs.Factory(list)

    def around(self, lines: list[Line], has_docstring: bool = False) -> list[Line]:
        before = (each for each in self.before if not (has_docstring and each is self.javadoc))
        return [*remarks(*before), *located(lines, self.node.line if self.node else 0), *remarks(*self.after)]

    @property
    def javadoc(self) -> Comment | None:
        last = next((each for each in reversed(self.before) if each.text), None)
        return last if last and last.text.startswith("/**") else None


def documentation(*members: Member) -> list[Line]:
    """One docstring from their Javadoc, if they have any."""
    text = "\n\n".join(literals.comment(each.javadoc.text) for each in members if each.javadoc).strip()
    return [docstring(text)] if text else []


def with_comments(nodes: Sequence[Statement]) -> list[Member]:
    """The last has no node, and holds the comments at the end."""
    members: list[Member] = []
    comments: list[Comment] = []
    for node in nodes:
        if not isinstance(node, Comment):
            members.append(Member(comments, node))
            comments = []
        elif node.is_trailing and members and not comments:
            members[-1].after.append(node)
        else:
            comments.append(node)
    return [*members, Member(comments, None)]
