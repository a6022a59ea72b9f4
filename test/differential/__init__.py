"""The differential tester: generated programs, judged by running all their inputs natively."""
