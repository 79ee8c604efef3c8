"""Error recovery, so that one typo gives one message and the code around it stays in the tree.

Only a source with an error loads these modules.
"""
