# The craps report: its rules and kernels, its command, and their tests.
