"""The processes that run checks.

The caller holds one `slot` for each core. A slot's `template` is a fresh interpreter that has the
common imports loaded, forks one `child` at a time, and keeps `watch` over it. Jobs and results
pass between caller and child through files, so no child inherits a trace of another item.
"""
