"""The solutions in order, their symmetries, one large board, and the export formats."""
