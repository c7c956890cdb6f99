"""Small modules that any stage may use."""
