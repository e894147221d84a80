"""An assessment in; HTML fragments and static files out. Nothing here knows the theme."""
