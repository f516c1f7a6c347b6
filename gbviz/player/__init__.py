"""From scenes to the screen: what is sent to the browser, and the script that shows it."""
