"""How much one request may read. Use them as `limits.NAME`, so that a test can lower them."""

# Tokens between two checkpoints.
BLOCK = 50
# An object with more tokens is famous: it is paged through, never read whole.
RARE = 200
# Ties of rare objects that one overlap reads.
RARE_TIES = 2000
# Where `tokens.signals.earlier` stops counting.
MAX_EARLIER = 100
# Where a count that no summary keeps becomes "at least".
MAX_COUNT = 500
