"""JSX, lowered to calls while it is parsed, so that positions stay exact. Only a source with JSX loads this."""
