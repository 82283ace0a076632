"""The compiled parts of the opener search."""

__all__: list[str] = []
