# The strategy laboratory: its table and language, its commands, and their tests.
