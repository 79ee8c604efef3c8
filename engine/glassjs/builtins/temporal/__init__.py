"""Temporal.

Python's integers have no size limit, so each record of the specification is one `int` here: a date is days since 1970,
a time is nanoseconds since midnight, and a date with a time (`local`) or an instant (`epoch`) is nanoseconds since
1970. `objects.py` has the eight classes, and each type's methods are in the file of its name.
"""
