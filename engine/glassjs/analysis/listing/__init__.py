"""Listings: every stage of compiling as text, in lines that link back to the source and the bytecode."""
