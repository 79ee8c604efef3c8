"""Module loading as in Node: resolution, package.json, CommonJS and ES modules."""
