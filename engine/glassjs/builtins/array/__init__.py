"""Array. The methods that call back for each element are self-hosted, in the `.js` files."""
