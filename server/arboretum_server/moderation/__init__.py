"""The operator's listings, reports and audit log."""
