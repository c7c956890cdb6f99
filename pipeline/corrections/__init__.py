"""`corrections.toml`: what a correction may say, reading the file, and how it names an entry or a part."""
