"""Output that appears whole or not at all: staging, claims, and publishing by rename or by upload."""
