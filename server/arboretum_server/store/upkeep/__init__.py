"""What `backup`, `restore`, `check` and `reindex` need of Redis."""
