"""Java source becomes a syntax tree that keeps its comments."""
