"""The compiled parts of the opener search."""
