"""Files in; a Library and its diagnostics out. Nothing here raises on bad input."""
