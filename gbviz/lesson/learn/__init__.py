"""The course: gradient boosting from zero, one idea a screen."""
