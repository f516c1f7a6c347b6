"""Files, typed cells and DataFrames in; a `Dataset` for the engine out."""
