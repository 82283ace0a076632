"""The compiled parts of the strategies."""
