"""The converter: extract, validate, transform, render."""

DISTRIBUTION = "dcap-convert"
