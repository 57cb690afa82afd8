"""Java's DataInput and DataOutput, in memory and over files."""
