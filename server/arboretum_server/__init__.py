"""The Arboretum server. docs/architecture.md is the map."""
