"""String, with its methods grouped by what they do."""
