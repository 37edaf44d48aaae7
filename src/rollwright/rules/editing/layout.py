"""Keeps what tomlkit would disturb in a file: its comments, and the space between its tables."""

import re
from collections import Counter, defaultdict

_HEADED_TABLE = re.compile(r"(?:(?<=\n\n)((?:#.*\n)+))?^(\[.*\n)", re.MULTILINE)
_CRAMPED_TABLE = re.compile(r"^([^#\n].*\n)(?=\[)", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"""|' r"'''.*?'''|" r'"(?:\\.|[^"\\\n])*"|' r"'[^'\n]*'|(#[^\n]*)",
    re.DOTALL,
)


class Layout:
    """tomlkit takes a comment above a table for the end of the table before, and adds keys below
    it. So such headings are lifted out of `bare`, and put back afterwards."""

    def __init__(self, text: str) -> None:
        self._original = text if text.endswith("\n") else f"{text}\n"
        self._headings: defaultdict[str, list[str]] = defaultdict(list)
        for found in _HEADED_TABLE.finditer(self._original):
            self._headings[found[2]].append(found[1] or "")
        self.bare = _HEADED_TABLE.sub(r"\2", self._original)

    def restored(self, text: str) -> str:
        if not _CRAMPED_TABLE.search(self._original):
            text = _CRAMPED_TABLE.sub("\\1\n", text)
        waiting = {header: iter(headings) for header, headings in self._headings.items()}
        text = _HEADED_TABLE.sub(lambda at: next(waiting.get(at[2], iter(())), "") + at[0], text)
        return self._with_lost_comments(text)

    def _with_lost_comments(self, text: str) -> str:
        """A comment on a removed line stays, below the nearest earlier line that is still there."""
        present = Counter(found[0] for found in _comments(text))
        lines = text.splitlines(keepends=True)
        for found in reversed(_comments(self._original)):
            present[found[0]] -= 1
            if present[found[0]] < 0:
                earlier = self._original[: found.start()].splitlines(keepends=True)
                kept = (line for line in reversed(earlier) if line.strip() and line in lines)
                lines.insert(next((lines.index(line) + 1 for line in kept), 0), f"{found[0]}\n")
        return "".join(lines)


def _comments(text: str) -> list[re.Match[str]]:
    return [found for found in _STRING_OR_COMMENT.finditer(text) if found[1]]
