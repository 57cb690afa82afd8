"""Add-ons that Hadoop ships beside its two APIs."""
