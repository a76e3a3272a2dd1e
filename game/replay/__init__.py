"""The `.hsr` recording of a match: its format, its writer and its reader."""
