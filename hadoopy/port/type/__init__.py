"""The syntax tree becomes a typed tree, with every overload chosen and every conversion spelt out."""
