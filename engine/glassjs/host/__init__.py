"""The host environment: the event loop, module loading, limits, and the web's and Node's APIs."""
