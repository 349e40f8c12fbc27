"""The whole site in one file. docs/hosting.md describes the format."""
