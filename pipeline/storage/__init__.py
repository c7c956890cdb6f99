"""What lies in an output folder, and how it gets there safely."""
