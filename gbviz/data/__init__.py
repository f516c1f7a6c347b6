"""Files and typed cells in; a `Dataset` for the engine out."""
