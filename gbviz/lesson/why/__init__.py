"""Why it works: the questions that learners ask, answered on their own table."""
