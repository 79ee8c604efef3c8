"""Under `node:vm`: realms whose globals are an object's properties, and scripts that run in them."""
