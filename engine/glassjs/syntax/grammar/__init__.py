"""Recursive descent: a function for each production, all over one `Parser`, called `p`.

The grammar is recursive, so these modules import one another whole and look functions up when they call them.
"""
