"""The Python SDK (`arboretum_client.sdk`) and the `arboretum` command that is built on it."""
