"""Lets a value draw itself without the rules depending on the drawing code."""

from __future__ import annotations

from typing import Protocol


class Picture(Protocol):
    """One drawing in two media."""

    def text(self) -> str: ...

    def html(self) -> str: ...


class Drawable:
    """A value that has a diagram for terminals and draws itself in notebooks."""

    __slots__ = ()

    def diagram(self) -> str:
        """This value laid out as in a bridge book, in plain text."""
        return self._picture().text()

    def _repr_html_(self) -> str:
        return self._picture().html()

    def _picture(self) -> Picture:
        import pybridgecore.render

        return pybridgecore.render.picture(self)
