"""The operator's listings, and acts on games and reports."""
