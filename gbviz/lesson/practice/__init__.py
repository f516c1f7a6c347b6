"""Problems to work by hand, and what a wrong answer reveals."""
