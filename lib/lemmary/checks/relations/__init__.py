"""The relations that a page displays, read by a strict grammar and decided exactly.

TeX becomes `tokens`, then `claims`, whose sides the `grammar` makes into trees. `evaluation` gives
a tree its value in a `scope`, and `comparison` decides. `page` is the way in.
"""
