"""Keys and values: their wire form, their order and their partitions."""
