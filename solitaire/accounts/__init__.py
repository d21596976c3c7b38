"""Optional accounts."""
