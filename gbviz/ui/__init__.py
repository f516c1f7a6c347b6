"""The Streamlit app around the player. No other package imports Streamlit."""
