"""The compiled parts of the strategies."""

__all__: list[str] = []
