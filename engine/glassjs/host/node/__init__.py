"""What makes a program an ordinary Node script: `process`, `require`, files, and the built-in modules."""
