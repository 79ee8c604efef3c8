"""Binary data: ArrayBuffer, the typed arrays, DataView and Atomics."""
