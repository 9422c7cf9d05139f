"""What the service does: load a log, decide, append, and report what the caller may see."""
