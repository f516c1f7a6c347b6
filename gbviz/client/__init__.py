"""The browser's end of a session, which both hosts serve: the grid, the stage, the outbox, autosave."""
