"""The Python under Node's modules: `require("binding/NAME")` in `lib/` gives the `api` of the module NAME here."""
