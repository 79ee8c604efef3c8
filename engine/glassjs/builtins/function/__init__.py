"""Function, and the constructors and prototypes of generators and async functions."""
