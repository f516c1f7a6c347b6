"""Plotly figures and tree drawings.

Figures are plain dicts, as plotly's own objects take longer to validate than a step may take.
"""
