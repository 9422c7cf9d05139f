"""`doctor`: looking a deployment over, and saying what to mend."""
