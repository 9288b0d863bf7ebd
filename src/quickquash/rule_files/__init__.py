"""Rules as TOML or JSON text."""
